title: A leader that is the last of its ISR is stopped, and is sent a record while it waits for a successor
kafka: 2.8
producers: {p1: {config: {acks: 1}}}
consumers: {}
steps: [send p1, wait 1s, stop b3, wait 8s, stop b2, wait 8s, stop b1, wait 4s, send p1, wait 2s, crash p1, wait 20s]
versus: {set: {kafka: 4.4}}
