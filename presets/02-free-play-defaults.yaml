title: Free play on today's defaults
module: Free play
summary: acks=all and idempotence, on three replicas. Try to lose a record.
free-play: true
steps:
  - send p1
  - stream p1 1/s
  - expect leader=b1 isr=b1,b2,b3
  - say Three replicas, acks=all, idempotence on. Can you lose a record? Press c to crash a broker, f for more faults.
expect: {lost: 0, duplicated: 0}
