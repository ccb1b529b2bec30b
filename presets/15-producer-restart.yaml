title: Idempotence ends when the producer restarts
module: Duplicates and order
summary: A restarted producer has a new id, so what the application sends again looks new.
producers:
  p1:
    on-restart: resend
steps:
  - say Idempotence is on. Brokers recognise a retry by the producer's id and a sequence number.
  - stall b3
  - wait 1s
  - send p1 2
  - wait 1s
  - expect b1.log=m1,m2 b3.leo=0 acked=0
  - say m1 and m2 are in the leader's log. Their ack is waiting for b3.
  - crash p1
  - wait 1s
  - heal
  - wait 3s
  - expect hw=2 acked=0
  - say The application crashes, and b3 catches up. Both records are committed, with nobody left to tell.
  - ask On restart, the application sends again whatever it never saw answered. Will idempotence catch that?
  - start p1
  - wait 8s
  - expect b1.log=m1,m2,m1,m2 duplicated=2 app.processed=4
  - say No. The new process has a new producer id, so to b1 these are new records. The consumer gets each one twice.
  - say Idempotence covers the client's own retries. For an application's resends, give records an id and let consumers skip repeats.
expect: {acked: 2, duplicated: 2}
versus:
  set: {on-restart: forget}
  say: An application that does not resend makes no duplicates. But it never learns whether m1 and m2 were written.
  expect: {duplicated: 0, failed: 2, failedButStored: 2}
