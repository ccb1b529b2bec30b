title: Each group reads everything, its members share it
module: Consumer groups
summary: Members of one group split the partitions. Another group reads the same records with offsets of its own.
topics:
  orders: {partitions: 2}
consumers:
  c1: {commit: after-processing, config: {group.id: billing}}
  c2: {commit: after-processing, config: {group.id: billing}}
  c3: {commit: after-processing, config: {group.id: audit}}
steps:
  - expect billing.members=c1,c2 c1.assigned=orders/0 c2.assigned=orders/1
  - say c1 and c2 are the group billing. Within a group each partition has one owner: c1 has orders/0, c2 has orders/1.
  - expect audit.members=c3 c3.assigned=orders/0,orders/1
  - say c3 is alone in the group audit, so it owns both partitions.
  - ask p1 will send two records to each partition. Which consumers get which?
  - send p1 2 to=orders/0
  - wait 1s
  - expect c1.position=2 c2.position=none c3.position=2
  - say m1 and m2, in orders/0, go to c1 and to c3. c2 never sees them.
  - show orders/1
  - send p1 2 to=orders/1
  - wait 1s
  - expect orders/1 c1.position=none c2.position=2 c3.position=2 billing.processed=4 audit.processed=4
  - say m3 and m4, in orders/1, go to c2 and to c3. Each group has processed all four.
  - expect orders/1 b2.log=m3,m4 billing.committed=2 audit.committed=2
  - say Reading removes nothing from the log. Each group only moves its own offsets.
  - say To share the work, use the same group.id. To get every record, use a group.id of your own.
expect: {acked: 4, skipped: 0, reprocessed: 0}
versus:
  set: {group.id: billing}
  say: With all three in one group, each record goes to one consumer only. There are two partitions, so one member is idle.
  expect: {acked: 4, skipped: 0, reprocessed: 0}
