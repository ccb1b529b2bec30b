title: Turning unclean election on elects at once with ZooKeeper, and not with KRaft
cluster: {brokers: 2}
consumers: {}
steps: [send p1, wait 1s, stop b2, wait 5s, send p1, wait 1s, crash b1, wait 22s, start b2, wait 8s,
        set unclean.leader.election.enable=true on orders, wait 10s]
versus: {set: {kafka: 2.8}}
