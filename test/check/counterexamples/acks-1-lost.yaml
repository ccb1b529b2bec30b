version: 1
title: An acknowledged record is lost, with 1 fault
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
  - "say The fault: b1 is cut off from the other servers, though not from clients."
  - isolate b1
  - send p1
  - wait 22s
  - say b1 acknowledges m2. b2 is elected.
  - say Traffic flows again.
  - heal
  - wait 10s
  - say b1 drops m2 to match the leader.
  - say m2 was acknowledged, and is not in the leader's log.

expect: {acked: 2, lost: 1}
