title: Catch, continue, commit skips without a crash
module: Consumer offsets
summary: A record that threw is not delivered again. The next commit moves past it for good.
consumers:
  c1: {processing: 1s, commit: after-processing, on-error: skip}
steps:
  - say c1 commits after processing. If a record throws, it logs the exception and carries on.
  - poison m3
  - send p1 5
  - until processed c1 2
  - wait 1500ms
  - expect app.processed=2 c1.position=5 app.committed=0
  - ask m3 has just thrown: say, the database timed out. Will Kafka deliver m3 again?
  - wait 5s
  - expect app.committed=5 app.processed=4
  - say No. c1 finished m4 and m5, and committed its position, 5. That means: everything below 5 is done.
  - show why m3
  - expect skipped=1 lost=0 app.lag=0
  - say m3 is skipped, though nothing crashed. A group keeps one offset per partition, not a receipt per record.
  - show logs
  - say When a record fails, seek back to it, or put it somewhere safe before you commit past it.
expect: {skipped: 1, reprocessed: 0}
versus:
  set: {on-error: retry}
  say: c1 seeks back to m3 and commits only up to there. The second attempt works, and nothing is skipped.
  expect: {skipped: 0, reprocessed: 0}
