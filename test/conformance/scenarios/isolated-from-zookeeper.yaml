title: A leader that is cut from ZooKeeper goes on leading
kafka: 2.8
steps: [send p1, wait 1s, isolate b1, until elected, wait 2s, send p1, wait 1s]
expect: {acked: 2, lost: 1}
versus: {set: {kafka: 0.10}}
