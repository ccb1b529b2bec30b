title: A producer commits a transaction that has timed out
producers: {p1: {config: {transactional.id: tx, transaction.timeout.ms: 3000}}}
consumers: {}
steps: [begin p1, send p1, wait 16s, commit p1, wait 2s, send p1, wait 2s]
versus: {set: {kafka: 3.9}}
