title: A consumer that writes to a topic crashes in the middle of a batch
topics: {orders: {}, invoices: {}}
consumers:
  c1: {topic: orders, processing: 1s, commit: transactional, output: invoices, config: {session.timeout.ms: 10000}}
steps: [send p1 3, until processed c1 2, wait 500ms, crash c1]
versus: {set: {commit: after-processing}}
