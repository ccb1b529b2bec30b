title: A rolling restart and the preferred leader
module: Running a cluster
summary: Restart one broker at a time, wait for the ISR, and hand leadership back at the end.
topics:
  orders:
    config: {min.insync.replicas: 2}
consumers: {}
steps:
  - chapter The followers
  - expect isr=b1,b2,b3 leader=b1
  - say All three brokers need a restart, and the producer must not notice. b3 goes first.
  - stop b3
  - wait 3s
  - send p1
  - wait 1s
  - expect isr=b1,b2 acked=1
  - say A broker that stops cleanly tells the controller, and leaves the ISR at once. m1 did not have to wait.
  - start b3
  - until isr-expanded
  - wait 1s
  - expect isr=b1,b2,b3 b3.log=m1
  - say Go on only when the ISR is full again. A broker that is running but not yet in sync does not count.
  - stop b2
  - wait 3s
  - send p1
  - wait 1s
  - start b2
  - until isr-expanded
  - wait 1s
  - chapter The leader
  - expect isr=b1,b2,b3 leader=b1 acked=2
  - ask b2 is done too. Next is b1, the leader. A crash would mean about 9 s without one. And a clean stop?
  - stop b1
  - wait 3s
  - send p1
  - wait 1s
  - expect leader=b2 acked=3
  - say Hardly any gap. The controller moves the leadership to b2 before b1 exits.
  - start b1
  - until isr-expanded
  - wait 1s
  - chapter The preferred leader
  - expect leader=b2 b1.role=in-sync
  - say b1 is back, as a follower. It is first in the replica list, which makes it the preferred leader.
  - elect preferred
  - wait 2s
  - expect leader=b1 isr=b1,b2,b3
  - say A preferred election hands the partition back, which keeps load even. The controller would do so within five minutes.
  - expect acked=3 failed=0 lost=0
  - say One broker at a time, stopped cleanly, with a full ISR in between: nothing failed, and nothing was lost.
expect: {acked: 3, failed: 0, lost: 0, duplicated: 0}
versus:
  set: {controlled.shutdown.enable: false}
  say: Without controlled shutdown, each stop looks like a crash. Every write waits until the controller has noticed.
  expect: {acked: 3, failed: 0, lost: 0, duplicated: 0}
