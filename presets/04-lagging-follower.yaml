title: A lagging follower leaves the ISR, and rejoins
module: Replication
summary: The leader waits for a follower only so long. Then it commits without it.
producers:
  p1:
    config: {acks: 1}
steps:
  - send p1 2
  - wait 1s
  - expect isr=b1,b2,b3 hw=2
  - say The ISR is the set of in-sync replicas: the leader, and the followers that keep up with it. Now that is all three.
  - stall b3
  - wait 1s
  - send p1
  - wait 1s
  - expect isr=b1,b2,b3 b3.leo=2 leo=3 hw=2 c1.position=2
  - ask b3 is alive but has stopped fetching. It holds the HW at 2, so nobody can read m3. For how long?
  - until isr-shrunk
  - wait 1s
  - expect isr=b1,b2 b3.role=out-of-sync
  - say Until it has been behind for replica.lag.time.max.ms, 30 s. At its next check the leader has b3 removed from the ISR.
  - send p1 2
  - wait 1s
  - expect hw=5 b3.leo=2 c1.position=5
  - say The HW now waits for b1 and b2 alone. Records flow again, with two copies instead of three.
  - show metrics
  - expect isr=b1,b2
  - say No client saw an error. The sign to watch for is UnderReplicatedPartitions.
  - show logs
  - heal
  - until isr-expanded
  - wait 1s
  - expect isr=b1,b2,b3 b3.leo=5
  - say b3 fetches again, catches up, and is taken back into the ISR.
  - say The ISR shrinks to keep a partition moving. Each follower that leaves is one copy fewer of every new record.
expect: {acked: 5, lost: 0}
