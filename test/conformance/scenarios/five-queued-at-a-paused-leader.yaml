title: Requests that wait at a paused leader, from a producer that has died
producers: {p1: {config: {acks: 1, retries: 0}}}
consumers: {}
steps: [send p1, wait 1s, pause b1, send p1, wait 500ms, send p1, wait 500ms, send p1, wait 500ms, send p1, wait 500ms, send p1, wait 500ms, crash p1, wait 1s, heal, wait 5s]
versus: {set: {acks: 0}}
