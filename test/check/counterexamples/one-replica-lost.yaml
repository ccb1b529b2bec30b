version: 1
title: An acknowledged record is lost, with 1 fault
module: Found by reltui check
kafka: 4.4
seed: 1

cluster:
  brokers: 3
topics:
  orders:
    replicas: 1
producers:
  p1:
    topic: orders
consumers: {}

steps:
  - send p1
  - wait 2s
  - say b1 acknowledges m1.
  - "say The fault: b1 loses power, and with it whatever it had not flushed."
  - power-off b1
  - say b1 starts again.
  - start b1
  - wait 20s
  - say No replica can lead. b1 is elected.
  - say m1 was acknowledged, and is not in the leader's log.

expect: {acked: 1, lost: 1}
