title: One topic overrides a strict cluster
module: Elections and disks
summary: The brokers forbid unclean elections. A forgotten topic setting allows them anyway.
cluster:
  brokers: 2
  config: {unclean.leader.election.enable: false}
topics:
  payments:
    replicas: [[b1, b2]]
    config: {unclean.leader.election.enable: true}
  orders:
    replicas: [[b1, b2]]
consumers: {}
steps:
  - show overview
  - expect payments/0 leader=b1 isr=b1,b2
  - expect orders/0 leader=b1 isr=b1,b2
  - say Two topics on the same two brokers. Each broker's config says unclean.leader.election.enable=false.
  - stop b2
  - wait 3s
  - send p1 to=payments
  - send p1 to=orders
  - wait 1s
  - expect payments/0 isr=b1 b1.log=m1 acked=2
  - expect orders/0 isr=b1 b1.log=m2
  - say While b2 is down, each topic takes one record. Only b1 has them.
  - crash b1
  - until fenced b1
  - wait 1s
  - expect payments/0 leader=none
  - expect orders/0 leader=none
  - ask b1 crashes, and both topics are offline. b2 is about to return, without those records. May it lead?
  - start b2
  - wait 8s
  - expect payments/0 leader=b2
  - expect orders/0 leader=none
  - say Not for orders. But payments has a setting of its own that allows unclean elections, and a topic's setting wins.
  - start b1
  - wait 12s
  - show logs
  - show payments/0
  - expect payments/0 b1.log=none lost=1
  - expect orders/0 leader=b1 b1.log=m2
  - say b1 is back. orders waited and kept its record. payments has lost m1.
  - say A broker's value is only the default. Check each topic, with kafka-configs --describe.
expect: {acked: 2, lost: 1}
versus:
  set: {"payments:unclean.leader.election.enable": default}
  say: "Without its override, payments follows the cluster: it waits for b1, and keeps m1."
  expect: {acked: 2, lost: 0}
