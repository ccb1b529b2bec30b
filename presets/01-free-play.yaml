title: Free play on weak settings
module: Free play
summary: acks=1, no idempotence, followers a little behind. Crash the leader and see what is lost.
free-play: true
producers:
  p1:
    config: {acks: 1, enable.idempotence: false}
steps:
  - lag b2,b3 1200ms
  - send p1
  - stream p1 1/s
  - expect leader=b1
  - say b1 acknowledges records before its followers have them. Press c to crash it, r to drop an ack, ← to rewind.
expect: {lost: 0, duplicated: 0}
