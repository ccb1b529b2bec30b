title: Two groups, one offset, different records
module: Consumer groups
summary: An unclean election uses offsets a second time, so groups that read at different times disagree about the past.
topics:
  orders:
    replicas: [[b1, b2]]
    config: {unclean.leader.election.enable: true}
consumers:
  c1: {commit: after-processing, config: {group.id: billing}}
  c2: {running: false, commit: after-processing, config: {group.id: audit}}
steps:
  - chapter The first history
  - say orders lives on b1 and b2, and allows unclean elections. The group billing reads now; audit will read later.
  - send p1
  - wait 1s
  - stop b2
  - wait 5s
  - send p1 2
  - wait 2s
  - expect isr=b1 b1.log=m1-m3 b2.log=m1 billing.processed=3 c1.position=3
  - say With b2 down, only b1 has m2 and m3. billing has processed them, at offsets 1 and 2.
  - chapter The second history
  - crash b1
  - wait 15s
  - expect leader=none c1.position=3
  - ask b1 has crashed, and b2 will come back with only m1. What becomes of c1's position, 3?
  - start b2
  - wait 15s
  - expect leader=b2 leo=1 lost=2 c1.position=1
  - say b2 leads. c1 asks it where the old leader's epoch ended, learns that the log was cut, and goes back to offset 1.
  - send p1 2
  - wait 5s
  - expect b2.log=m1,m4,m5 billing.processed=5
  - say Offsets 1 and 2 now hold m4 and m5, and billing reads those too. A client before 2.3 could miss them unawares.
  - start c2
  - wait 10s
  - expect audit.processed=3 billing.processed=5 audit.committed=3 billing.committed=3
  - say audit reads m1, m4 and m5. Both groups are at offset 3, but one has seen three records and the other five.
  - show why m2
  - expect phantom=2
  - say billing acted on m2 and m3, which the topic no longer holds. Kafka detects the cut, but cannot undo that work.
  - show logs
  - say After an unclean election, an offset no longer names one record. Readers can disagree for good.
expect: {acked: 5, lost: 2, phantom: 2, skipped: 0}
versus:
  set: {unclean.leader.election.enable: false}
  say: The partition has no leader until b1 is back. Then both groups read the same five records.
  expect: {acked: 5, lost: 0, phantom: 0, skipped: 0}
