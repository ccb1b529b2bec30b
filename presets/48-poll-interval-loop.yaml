title: The max.poll.interval.ms loop
module: Consumer groups
summary: A batch takes longer than the group allows, so its commit fails and the same batch comes back, for ever.
consumers:
  c1:
    running: false
    processing: 2s
    commit: after-processing
    config: {max.poll.interval.ms: 5000}
steps:
  - say A consumer must call poll() again within max.poll.interval.ms: 5 seconds here, 5 minutes by default.
  - send p1 4
  - wait 1s
  - start c1
  - until polled c1
  - expect c1.position=4 app.processed=0
  - ask c1 has polled four records, and each takes 2 seconds. What happens after 5 seconds?
  - wait 5500ms
  - expect app.members=none app.processed=2
  - say Its heartbeat thread gives up and leaves the group. The application does not notice, and works on.
  - wait 3s
  - expect app.processed=4 app.committed=0
  - say All four are done, but the commit throws CommitFailedException: c1 no longer owns the partition.
  - wait 7s
  - expect app.members=c1 reprocessed=2 app.committed=0
  - say c1 has joined again, and resumed at offset 0. It is the same batch, and it will take just as long.
  - wait 6s
  - expect reprocessed=4 app.processed=8 app.committed=0 app.lag=4
  - say Everything is done twice, and the offset is still 0. Nothing has crashed, and this never ends.
  - say Your slowest batch must fit into max.poll.interval.ms. Lower max.poll.records, or raise the interval.
expect: {skipped: 0, reprocessed: 4}
versus:
  set: {max.poll.records: 1}
  say: With one record to a batch, c1 polls every 2 seconds. It stays in the group, and every commit succeeds.
  expect: {skipped: 0, reprocessed: 0}
