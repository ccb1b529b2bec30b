title: A request that waits behind a parked one, from a producer that has died
consumers: {}
steps: [stall b3, send p1, wait 1s, send p1, wait 1s, crash p1, wait 2s, heal, wait 3s]
