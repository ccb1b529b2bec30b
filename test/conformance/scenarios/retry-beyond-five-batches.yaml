title: A retry that is older than the five batches that the leader remembers
summary: m2 stays unanswered while m3 is acknowledged and m7 takes its slot. The leader then no longer knows m2.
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
