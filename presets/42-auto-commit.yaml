title: Auto-commit repeats records
module: Consumer offsets
summary: The Java client commits inside poll(), and only what earlier polls returned, so a crash repeats work.
consumers:
  c1:
    running: false
    processing: 2s
    commit: auto
    config: {max.poll.records: 1, session.timeout.ms: 10000}
steps:
  - say c1 uses auto-commit, the default. It polls one record at a time, and takes 2 seconds over each.
  - send p1 6
  - wait 1s
  - start c1
  - until processed c1 2
  - expect app.processed=2 app.committed=0
  - say Two are done and nothing is committed. Auto-commit happens inside poll(), once 5 seconds have passed.
  - until processed c1
  - wait 1s
  - expect app.processed=3 app.committed=3 c1.position=4
  - say This poll committed offset 3 before it returned m4. So the commit covers only finished work.
  - until processed c1 2
  - wait 500ms
  - expect app.processed=5 app.committed=3 c1.position=6
  - ask m4 and m5 are done too, and c1 will crash halfway into m6. Are records skipped, or repeated?
  - crash c1
  - wait 1s
  - start c1
  - until rebalanced
  - wait 7s
  - expect reprocessed=2 skipped=0 app.processed=8
  - say Repeated. c1 resumed at offset 3, did m4 and m5 again, and then m6.
  - say If you finish each batch before you poll again or close, the Java client's auto-commit is at least once.
expect: {skipped: 0, reprocessed: 2}
versus:
  set: {commit: after-processing}
  say: Committing after each record, c1 resumes at m6. Only a crash between a record and its commit would repeat one.
  expect: {skipped: 0, reprocessed: 0}
