title: A second holder of a transactional id fences the first
producers:
  p1: {config: {transactional.id: tx}}
  p2: {running: false, config: {transactional.id: tx}}
consumers: {}
steps: [begin p1, send p1, wait 1s, start p2, wait 3s, send p2, wait 2s, send p1, wait 1s, commit p1, wait 2s]
versus: {set: {kafka: 3.9}}
