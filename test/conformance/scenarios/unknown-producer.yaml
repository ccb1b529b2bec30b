title: A leader that has lost everything takes an idempotent producer's next sequence
cluster: {brokers: 1}
consumers: {}
steps: [send p1 2, wait 1s, wipe b1, wait 13s, start b1, wait 8s, send p1, wait 3s]
