title: Followers truncate to the high watermark
module: Kafka's past
summary: Four logs of 5, 2, 4 and 5 records have to agree after a failover.
kafka: 0.10
cluster:
  brokers: 4
topics:
  orders:
    replicas: [[b1, b3, b2, b4]]
producers:
  p1:
    config: {acks: 1}
consumers: {}
steps:
  - send p1 2
  - wait 1s
  - stall b2
  - wait 1s
  - send p1 2
  - wait 1s
  - stall b3
  - wait 1s
  - send p1
  - wait 1s
  - expect b1.leo=5 b2.leo=2 b3.leo=4 b4.leo=5 hw=2 isr=b1,b2,b3,b4 acked=5
  - say Kafka 0.10, with acks=1. The four logs hold 5, 2, 4 and 5 records. All are in the ISR, so the HW is 2.
  - crash b1
  - wait 1s
  - heal b2,b3
  - expect b1.role=down b4.log=m1-m5
  - ask b1 crashes. b4 has all five records. Will it be the next leader?
  - until elected
  - expect leader=b3 b3.log=m1-m4
  - say No, b3 is: it comes next in the replica list. The controller does not compare logs.
  - until truncated b4
  - expect b4.log=m1,m2 b4.hw=2
  - say b4 cannot tell which of its records the new leader has. So it drops everything from its own HW on: m3, m4 and m5.
  - wait 8s
  - expect b2.log=m1-m4 b3.log=m1-m4 b4.log=m1-m4 lost=1
  - say Then it fetches m3 and m4 again. The live logs agree, and m5 is lost, although it was acknowledged and copied.
  - say The leader's log wins. Cutting back to the HW was a guess at where logs differ, and the next two lessons show it failing.
expect: {acked: 5, lost: 1, diverged: 0}
versus:
  set: {kafka: 4.4}
  say: "Today b4 asks the leader where its epoch ended, and drops only m5. That one is still lost: acks=1 is to blame."
  expect: {acked: 5, lost: 1, diverged: 0}
