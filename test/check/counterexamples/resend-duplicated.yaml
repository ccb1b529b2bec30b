version: 1
title: A record is written twice, with 1 fault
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
    on-restart: resend
consumers: {}

steps:
  - send p1
  - until appended
  - say b1 appends m1.
  - "say The fault: p1 crashes."
  - crash p1
  - say p1 starts again.
  - start p1
  - wait 10s
  - say p1's application sends m1 again. b1 acknowledges m1.
  - say m1 is in the log more than once.

expect: {acked: 1, duplicated: 1}
