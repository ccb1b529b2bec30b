title: A timed-out send was written anyway
module: Retries and timeouts
summary: A timeout means that the producer stopped waiting. The record may be in the log, and consumers may read it.
producers:
  p1:
    config: {request.timeout.ms: 3000, delivery.timeout.ms: 8000}
steps:
  - say p1 has acks=all and idempotence. It gives up on a record after delivery.timeout.ms: 8 seconds here.
  - stall b3
  - send p1
  - wait 1s
  - expect b1.log=m1 b2.log=m1 b3.leo=0 isr=b1,b2,b3 acked=0 hw=0
  - say b1 and b2 have m1. b3 is stalled but still in the ISR, so the acknowledgement waits for it.
  - wait 11s
  - expect failed=1 acked=0 app.processed=0
  - ask Time is up, and the application gets a TimeoutException for m1. Will c1 ever see m1?
  - heal
  - wait 5s
  - expect hw=1 app.processed=1 failedButStored=1
  - say Yes. b3 caught up, the high watermark passed m1, and c1 processed it. A timeout takes nothing back.
  - show why m1
  - expect failed=1 failedButStored=1
  - say The application believes that m1 failed. If it sent m1 again, the log would hold it twice.
  - show logs
  - say A timeout means "unknown", not "not written". Give records an id, so that sending again is safe.
expect: {acked: 0, failed: 1, failedButStored: 1}
versus:
  set: {delivery.timeout.ms: 120000}
  say: With the default of 2 minutes, p1 outlasts the stall. m1 is acknowledged, and is in the log once.
  expect: {acked: 1, failed: 0, duplicated: 0}
