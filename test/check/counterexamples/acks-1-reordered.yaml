version: 1
title: Records are written out of order, with 1 fault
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
  - "say The fault: b1 loses power, and with it whatever it had not flushed."
  - power-off b1
  - send p1
  - wait 2s
  - send p1
  - wait 2s
  - say b1 starts again.
  - start b1
  - wait 20s
  - say p1 sends m2 and m3 again. b2 is elected. b2 acknowledges m2 and m3.
  - say m3 is in the log ahead of a record that was sent earlier.

expect: {acked: 3, reordered: 1}
