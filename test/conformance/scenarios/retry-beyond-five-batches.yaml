title: A sixth batch is sent while the first is still being retried
summary: m7 would push m2 out of the five batches that the leader remembers, but it is dropped with its connection.
cluster:
  config: {replica.lag.time.max.ms: 120000}
topics:
  orders: {replicas: [[b1, b2, b3]], config: {min.insync.replicas: 2}}
consumers: {}
steps:
  - send p1
  - wait 2s
  - stall b3
  - send p1
  - wait 18s
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 7s
  - stall b2
  - wait 2s
  - heal b3
  - wait 24s
  - heal
  - wait 10s
