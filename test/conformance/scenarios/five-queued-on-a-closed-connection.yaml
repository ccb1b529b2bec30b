title: How many of the requests on a closed connection a leader still reads
producers: {p1: {config: {enable.idempotence: false, retries: 0}}}
consumers: {}
steps: [stall b3, send p1, wait 1s, send p1, wait 1s, send p1, wait 1s, send p1, wait 1s, send p1, wait 1s, crash p1, wait 2s, heal, wait 5s]
versus: {set: {kafka: '2.8', acks: all}}
