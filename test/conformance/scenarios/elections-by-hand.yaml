title: An unclean election and a preferred one, both asked for
cluster: {brokers: 2}
consumers: {}
steps: [send p1, wait 1s, stop b2, wait 5s, send p1, wait 1s, stop b1, wait 5s, start b2, wait 8s, elect unclean,
        wait 3s, send p1, wait 3s, start b1, until isr-expanded, wait 1s, elect preferred, wait 2s]
