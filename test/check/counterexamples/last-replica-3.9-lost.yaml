version: 1
title: An acknowledged record is lost, with 2 faults
module: Found by reltui check
kafka: 3.9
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
  - "say Fault 1: b1 is cut off from b2 and b3."
  - cut b1 from b2,b3
  - send p1
  - wait 1min
  - say The ISR shrinks to b1.
  - "say Fault 2: b1 crashes and loses its disk."
  - wipe b1
  - say Traffic flows again. b1 starts again.
  - heal
  - start b1
  - wait 20s
  - say b1 is elected. b2 and b3 drop m1 to match the leader. b1 acknowledges m2.
  - say m1 was acknowledged, and is not in the leader's log.

expect: {acked: 2, lost: 1}
