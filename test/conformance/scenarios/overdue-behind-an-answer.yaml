title: An answer wakes a producer whose other requests are overdue
summary: The timeout is noticed before m7 is sent, so m2 is still among the five batches that the leader remembers.
cluster:
  config: {replica.lag.time.max.ms: 120000}
topics:
  orders: {replicas: [[b1, b2, b3]], config: {min.insync.replicas: 2}}
steps:
  - send p1
  - wait 2s
  - stall b2
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - send p1
  - wait 18s
  - send p1
  - wait 15s
  - heal
  - wait 10s
