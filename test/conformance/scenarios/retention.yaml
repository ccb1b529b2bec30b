title: Retention takes what a group has not read
cluster: {config: {log.retention.check.interval.ms: 5000}}
topics: {orders: {config: {retention.ms: 5000}}}
consumers: {c1: {running: false, config: {auto.offset.reset: earliest}}}
steps: [send p1 3, until deleted leader 3, wait 10s, set retention.ms=600000, wait 1s, send p1, wait 1s, start c1]
