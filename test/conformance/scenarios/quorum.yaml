title: Three controllers outlive their leader
cluster: {controllers: 3}
consumers: {}
steps: [send p1, wait 1s, crash controller, until controller-elected, wait 5s, crash b1, until elected, send p1, wait 3s]
