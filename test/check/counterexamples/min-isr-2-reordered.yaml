version: 1
title: Records are written out of order, with 2 faults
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
  - "say Fault 1: b2 stops replicating, though its heartbeats go on."
  - stall b2
  - send p1
  - wait 2s
  - say b1 appends m2.
  - send p1
  - wait 2s
  - "say Fault 2: p1 crashes."
  - crash p1
  - say p1 starts again.
  - start p1
  - wait 2s
  - say p1 never hears what became of m2 and m3.
  - send p1
  - wait 2s
  - say b1 appends m4.
  - say Traffic flows again.
  - heal
  - wait 10s
  - say b1 appends m3. b1 acknowledges m4.
  - say m4 is in the log ahead of a record that was sent earlier.

expect: {acked: 2, reordered: 1}
