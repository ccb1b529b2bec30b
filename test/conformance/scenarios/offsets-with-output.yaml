title: A paused consumer comes back to a store that has moved on
consumers:
  c1: {processing: 1s, commit: with-output, config: {session.timeout.ms: 10000}}
  c2: {processing: 1s, commit: with-output, running: false}
steps: [send p1 4, until processed c1 2, wait 500ms, pause c1, start c2, wait 20s, heal, wait 5s]
versus: {set: {commit: after-processing, dedupe: true}}
