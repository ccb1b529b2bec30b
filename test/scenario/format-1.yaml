# A file as format version 1 wrote it. Every later release must read it so: never edit this to make a test pass.
version: 1
title: "Everything: format 1"
module: Fixtures
summary: Each key and each command, once.
kafka: 4.1
seed: 7
free-play: true

cluster:
  brokers: 4
  racks: [a, b, a, b]
  controllers: 3
  config: {replica.lag.time.max.ms: 10000, retention.ms: -1}
  broker-config:
    b2:
      flush.messages: 1
topics:
  orders:
    partitions: 2
    replicas: 3
    config: {min.insync.replicas: 2}
  totals:
    replicas: [[b4, b1]]
producers:
  p1:
    topic: orders
    config: {acks: all, transactional.id: tx}
    on-restart: resend
consumers:
  c1:
    topic: orders
    running: false
    config: {group.id: app}
    processing: 1500ms
    commit: transactional
    output: totals
    workers: 0
    on-error: skip
    dedupe: true
  c2:
    topic: [orders, totals]
    config: {group.id: audit}
mirror:
  brokers: 2
  config: {offset.lag.max: 0}

steps:
  - chapter One
  - "say Note: \"m1\" is #1, [really]"
  - ask And now?
  - begin p1
  - send p1 2 key="a b" to=orders/1 size=500
  - commit p1
  - begin p1
  - resend p1 m1,m2
  - abort p1
  - stream p1 0.5/s
  - stream p1 off
  - drop-ack p1
  - drop-request p1
  - crash leader:orders/1
  - power-off rack:a
  - wipe b2
  - stop coordinator:app
  - start b1,b2,b3,b4
  - pause controller
  - flush leader
  - lag b2,mm 3s
  - lag b2 off
  - stall b3
  - cut b1 from b2,k1
  - isolate b1
  - heal b1
  - heal
  - poison m3,m4
  - reset-offsets app shift-by -2
  - elect unclean orders/0
  - set min.insync.replicas=1 on orders
  - set linger.ms=default
  - wait 2min
  - until processed c1 2
  - failover
  - show primary.orders/0
  - show why m3
  - show metrics
  - pace 0.5x
  - expect orders/1 leader=b2 elr=none b3.log=m1,m2,COMMIT b1.role=down c1.position=2 app.lag=0

expect: {lost: 0}
versus:
  set: {c2:group.id: app, brokers: 5}
  say: One group shares it.
  expect: {duplicated: 1}
