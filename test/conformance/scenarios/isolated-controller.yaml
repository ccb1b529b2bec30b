title: An isolated controller is replaced, and an isolated leader goes on leading
producers: {p1: {config: {acks: 1}}}
consumers: {}
cluster: {controllers: 3}
steps: [send p1, wait 1s, isolate controller, until controller-elected, wait 5s, isolate b1, wait 15s, send p1, wait 1s]
expect: {acked: 2, lost: 1}
