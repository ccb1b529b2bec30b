import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hashOf, isFresh, OBSERVED, pathOf, readObservation } from './observations.ts';
import { nearestTo } from './result.ts';
import { simulatedFacts } from './simulate.ts';
import { obstacleTo } from './stageable.ts';
import { keptSubjects } from './subjects.ts';

const subjects = keptSubjects().filter(({ scenario }) => !obstacleTo(scenario));

describe('the simulator does what real Kafka was seen to do', () => {
  for (const subject of subjects) {
    test(subject.name, () => {
      const observation = readObservation(pathOf(subject));
      const advice = `no observation of ${hashOf(subject.scenario)}: npm run conformance -- ${subject.name}`;
      expect(observation && isFresh(observation, subject), advice).toBe(true);

      const simulated = simulatedFacts(subject.scenario);
      const seen = observation?.outcomes.map(({ facts }) => facts) ?? [];
      expect(simulated).toEqual(nearestTo(simulated, seen));
    });
  }
});

test('no observation has outlived its scenario', () => {
  const files = readdirSync(OBSERVED, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  const expected = subjects.map(pathOf);
  expect(files.filter((name) => !expected.includes(join(OBSERVED, name)))).toEqual([]);
});
