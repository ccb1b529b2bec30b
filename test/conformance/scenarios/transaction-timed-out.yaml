title: A producer goes on after its transaction has timed out
producers: {p1: {config: {transactional.id: tx, transaction.timeout.ms: 3000}}}
consumers: {c1: {config: {isolation.level: read_committed}}}
steps: [begin p1, send p1, wait 16s, send p1, wait 1s, commit p1, wait 2s, send p1, wait 2s]
versus: {set: {kafka: 3.9}}
