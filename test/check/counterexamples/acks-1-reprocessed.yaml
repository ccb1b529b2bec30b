version: 1
title: The consumer processes a record twice, with 1 fault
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
consumers:
  c1:
    topic: orders
    processing: 1s

steps:
  - send p1 3
  - until processed
  - say b1 acknowledges m1-m3. c1 processes m1.
  - "say The fault: c1 crashes."
  - crash c1
  - say c1 starts again.
  - start c1
  - wait 80s
  - say c1 resumes at offset 0. c1 processes m1-m3. Offset 3 is committed.
  - say m1 was processed more than once.

expect: {acked: 3, reprocessed: 1}
