title: Order holds only within a partition
module: Duplicates and order
summary: Records with one key stay in order. Records in different partitions overtake each other.
topics:
  orders: {partitions: 2, replicas: 2}
steps:
  - show overview
  - expect orders/0 leader=b1
  - expect orders/1 leader=b2
  - say This topic has two partitions, each a log of its own. A record's key decides which one it goes to.
  - show logs
  - stall b2
  - send p1 key=bob
  - wait 1s
  - expect orders/0 b1.log=m1 hw=0 app.processed=0
  - say m1 has the key "bob", and goes to partition 0. The follower there is stalled, so m1 cannot be read yet.
  - ask m2, with the key "alice", is sent a second later. Which will the consumer see first?
  - send p1 key=alice
  - wait 1s
  - show overview
  - expect orders/1 b2.log=m2 c1.position=1 app.processed=1
  - say m2. It went to partition 1, which waits for nothing in partition 0.
  - show logs
  - send p1 key=bob
  - wait 1s
  - heal
  - wait 3s
  - expect orders/0 b1.log=m1,m3 c1.position=2 app.processed=3
  - say m3 is bob's again, so it lines up behind m1. The follower recovers, and the consumer has seen m2, m1, m3.
  - expect reordered=0
  - say Kafka kept its promise, which is order within a partition. Give records that must stay in order the same key.
expect: {acked: 3, reordered: 0, lost: 0}
versus:
  set: {partitions: 1}
  say: "One partition has one order: m1, m2, m3. The price is that alice's record waits behind bob's."
  expect: {acked: 3, reordered: 0, lost: 0}
