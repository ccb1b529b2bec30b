title: With the ISR and the ELR both empty, only the last known leader is elected
topics: {orders: {config: {min.insync.replicas: 2}}}
consumers: {}
steps: [send p1 2, wait 1s, crash b3, wait 13s, crash b2, wait 13s, crash b1, wait 13s, start b3, wait 8s, start b2, wait 8s, start b1, wait 8s]
versus: {set: {unclean.leader.election.enable: true}}
