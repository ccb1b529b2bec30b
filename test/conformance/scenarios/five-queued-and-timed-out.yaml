title: Requests that time out while the first of them is parked
producers: {p1: {config: {enable.idempotence: false, retries: 0, request.timeout.ms: 8000}}}
consumers: {}
steps: [stall b3, send p1, wait 1s, send p1, wait 1s, send p1, wait 1s, send p1, wait 1s, send p1, wait 14s, heal, wait 5s]
