version: 1
title: No write is acknowledged for two minutes, with 1 fault
module: Found by reltui check
kafka: 4.4
seed: 1

cluster:
  brokers: 3
  config: {min.insync.replicas: 2}
topics:
  orders:
    replicas: 3
producers:
  p1:
    topic: orders
consumers: {}

steps:
  - send p1
  - wait 2s
  - say b1 acknowledges m1.
  - "say The fault: b1 is cut off from b2 and b3."
  - cut b1 from b2,b3
  - stream p1 1/s
  - wait 2min
  - say The ISR shrinks to b1.
  - expect acked=1
  - say Two minutes have passed, and not one write was acknowledged.
