import { expect, it } from 'vitest';
import { otherSide, varied } from '../../src/scenario/vary.ts';
import { RICH, read, refusal } from './support.ts';

const LESSON = read(`steps:
  - say Hello
  - send p1
  - expect acked=0
  - pace 2x
expect: {lost: 0}
versus: {set: {acks: 1}, expect: {lost: 1}}`);

const under = (text: string, ...set: string[]) => varied(read(text), { set }).setup;
const replicasUnder = (text: string, ...set: string[]) => under(text, ...set).topics.orders?.replicas.map(String);

it('changes nothing but the seed under a seed', () => {
  expect(varied(LESSON, { seed: 9, set: [] })).toEqual({ ...LESSON, setup: { ...LESSON.setup, seed: 9 } });
});

it('leaves captions and expectations aside under a setting, and keeps the places of the rest', () => {
  const { steps, expect: expected, versus } = varied(LESSON, { set: ['acks=0'] });
  expect(steps.map(({ command, place }) => `${place?.line} ${command.verb}`)).toEqual(['3 send', '5 pace']);
  expect([expected, versus]).toEqual([{}, null]);
});

it("takes the other side from the versus, with the versus's expectation, unless it is given one", () => {
  expect(otherSide(LESSON)).toMatchObject({
    setup: { producers: { p1: { config: { acks: '1' } } } },
    expect: { lost: 1 },
  });
  expect(otherSide(LESSON, ['acks=0']).expect).toEqual({});
  expect(refusal(() => otherSide(read('steps: []')))).toContain('has no versus');
});

it('lets a named node win over the general setting, in either order', () => {
  const { consumers } = under(RICH, 'c2:group.id=x', 'group.id=y');
  expect([consumers.c1?.config, consumers.c2?.config]).toEqual([{ 'group.id': 'y' }, { 'group.id': 'x' }]);
});

it("wins over a topic's own value", () => {
  const { cluster, topics } = under('topics: {orders: {config: {min.insync.replicas: 3}}}', 'min.insync.replicas=2');
  expect([cluster.config, topics.orders?.config]).toEqual([{ 'min.insync.replicas': 2 }, {}]);
});

it('places replicas anew when the shape changes', () => {
  expect(replicasUnder('steps: []', 'brokers=1')).toEqual(['b1']);
  expect(replicasUnder('steps: []', 'replication.factor=2', 'partitions=2')).toEqual(['b1,b2', 'b2,b3']);
  expect(replicasUnder('topics: {orders: {replicas: [[b3, b1]]}}', 'brokers=5')).toEqual(['b3,b1']);
  expect(replicasUnder('topics: {orders: {replicas: [[b3, b1]]}}', 'partitions=2')).toEqual(['b1,b2', 'b2,b3']);
  expect(under(RICH, 'brokers=5').cluster.racks).toEqual(['a', 'b', 'c', 'a', 'b']);
});

it('holds the file to the new release, after every change is made', () => {
  const file = 'producers: {p1: {config: {enable.idempotence: true}}}';
  expect(refusal(() => under(file, 'kafka=0.10'))).toBe(
    '--set: enable.idempotence came with Kafka 0.11, and this is Kafka 0.10',
  );
  expect(under(file, 'kafka=0.10', 'enable.idempotence=default').producers.p1?.config).toEqual({});
});

it.each([
  ['steps: []', 'acks', '--set: expected KEY=VALUE'],
  ['steps: []', 'broker=5', '--set: unknown setting "broker": did you mean brokers?'],
  ['steps: []', 'brokers=10', 'over the limit of 9'],
  ['steps: []', 'p1:kafka=2.8', 'not on p1'],
  ['steps: []', 'c2:group.id=x', 'did you mean'],
  ['topics: {orders: {replicas: 3}}', 'brokers=2', 'orders: a replication factor of 3 needs as many brokers'],
  ['steps: []', 'offsets.topic.replication.factor=4', 'above the number of brokers (3)'],
  ['steps:\n  - crash b3', 'brokers=2', 'x.yaml:2: there is no b3'],
])('refuses %j under %s', (text, set, message) => {
  expect(refusal(() => under(text, set))).toContain(message);
});

it('leaves aside a show of a partition that is no longer there', () => {
  const scenario = read('{topics: {orders: {partitions: 2}}, steps: [show orders/0, show orders/1]}');
  expect(varied(scenario, { set: ['partitions=1'] }).steps).toHaveLength(1);
});
