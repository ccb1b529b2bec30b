title: A stream, a follower that lags, and a leader that dies at the moment of an append
producers: {p1: {config: {acks: 1}}}
consumers: {}
steps: [stream p1 2/s, wait 1750ms, stream p1 off, wait 1s, lag b2 5s, send p1, wait 1s, send p1, until appended,
        crash b1, until elected]
