title: A broker that was killed leaves the ELR as it registers
topics: {orders: {config: {min.insync.replicas: 2}}}
consumers: {}
steps: [send p1 2, wait 1s, stop b3, wait 5s, crash b2, wait 13s, stop b1, wait 5s, start b2, wait 8s]
