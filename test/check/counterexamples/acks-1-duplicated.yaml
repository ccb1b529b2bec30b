version: 1
title: A record is written twice, with 1 fault
module: Found by reltui check
kafka: 4.4
seed: 1

cluster:
  brokers: 3
topics:
  orders:
    replicas: 3
producers:
  p1:
    topic: orders
    config: {acks: 1, enable.idempotence: false}
consumers: {}

steps:
  - send p1
  - wait 2s
  - say b1 acknowledges m1.
  - "say The fault: the answer to p1's next write is lost on the way."
  - drop-ack p1
  - send p1
  - wait 12s
  - say p1 sends m2 again. b1 acknowledges m2.
  - say m2 is in the log more than once.

expect: {acked: 2, duplicated: 1}
