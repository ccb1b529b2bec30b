title: A request that waits behind a parked one, on a connection that its client has closed
producers: {p1: {config: {enable.idempotence: false, retries: 0, request.timeout.ms: 5000}}}
consumers: {}
steps: [stall b3, send p1, wait 1s, send p1, wait 1s, send p1, wait 20s, heal, wait 3s]
versus: {set: {retries: 1}}
