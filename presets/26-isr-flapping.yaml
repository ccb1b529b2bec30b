title: Bursts make the ISR flap
module: Kafka's past
summary: Kafka 0.8 measured lag in records, so a burst could throw out a healthy follower.
kafka: 0.8
cluster:
  config: {replica.lag.max.messages: 2}
consumers: {}
steps:
  - lag b3 2s
  - expect isr=b1,b2,b3
  - say Kafka 0.8 drops a follower that is more than replica.lag.max.messages behind. The default was 4000. Here it is 2.
  # The leader looks every 10 s, first at 8 s. Each burst comes a second before that.
  - wait 7s
  - send p1 3
  - wait 500ms
  - expect leo=3 b3.leo=0 isr=b1,b2,b3
  - ask b3 needs 2 s for a fetch, and never stops fetching. Three records arrive at once. Is b3 still in sync?
  - wait 1s
  - expect isr=b1,b2 b3.leo=0
  - say Not by this rule. The leader's periodic check happens to find it three records behind, and it is removed.
  - wait 4s
  - expect isr=b1,b2,b3 b3.leo=3
  - say One fetch later, b3 has them all and is back.
  - wait 4500ms
  - send p1 3
  - wait 1500ms
  - expect isr=b1,b2 leo=6 b3.leo=3
  - say The next burst meets the next check, and b3 is out again.
  - wait 4s
  - show metrics
  - expect isr=b1,b2,b3
  - say Out, in, out, in. Each round set off alerts, and left the partition with one in-sync replica fewer.
  - show logs
  - say No record count suits both quiet and busy topics. Since 0.9, only the time that a follower stays behind counts.
expect: {acked: 6, lost: 0}
versus:
  set: {kafka: 0.9, replica.lag.max.messages: default}
  say: In 0.9, b3 catches up well within replica.lag.time.max.ms, and never leaves the ISR.
  expect: {acked: 6, lost: 0}
