version: 1
title: The consumer skips a record, with 1 fault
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
consumers:
  c1:
    topic: orders
    config: {enable.auto.commit: false}
    processing: 1s
    commit: before-processing

steps:
  - send p1 3
  - until processed
  - say b1 acknowledges m1-m3. Offset 3 is committed. c1 processes m1.
  - "say The fault: c1 crashes."
  - crash c1
  - say c1 starts again.
  - start c1
  - wait 70s
  - say c1 resumes at offset 3.
  - say The group has moved past m2 and m3, which were never processed.

expect: {acked: 3, skipped: 2}
