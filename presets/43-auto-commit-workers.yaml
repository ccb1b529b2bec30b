title: Auto-commit with workers skips records
module: Consumer offsets
summary: When polling runs ahead of the work, auto-commit saves the offsets of records that are still queued.
consumers:
  c1:
    running: false
    processing: 4s
    commit: auto
    workers: 1
    config: {session.timeout.ms: 10000}
steps:
  - say Auto-commit again, but c1 now hands each record to a worker thread and goes straight back to poll().
  - send p1 5
  - wait 1s
  - start c1
  - until processed c1
  - expect c1.position=5 app.processed=1 app.committed=0
  - ask c1 has polled five records, and the worker has finished one. Which offset will auto-commit save?
  - wait 3s
  - expect app.committed=5 app.processed=1
  - say Offset 5. It commits what poll() has returned, and knows nothing of the worker's queue.
  - until processed c1
  - crash c1
  - expect app.processed=2 app.committed=5
  - say c1 crashes after m2. The queue, with m3, m4 and m5 in it, was only in memory.
  - wait 1s
  - start c1
  - until rebalanced
  - wait 1s
  - expect c1.position=5 skipped=3 app.lag=0
  - say c1 resumes at offset 5. Three records are skipped, and the lag is 0.
  - say If other threads do the work, turn auto-commit off and commit only what they have finished.
expect: {skipped: 3, reprocessed: 0}
versus:
  set: {workers: 0}
  say: With no worker, c1 does not poll, and so does not commit, until the batch is done. The crash repeats m1 and m2.
  expect: {skipped: 0, reprocessed: 2}
