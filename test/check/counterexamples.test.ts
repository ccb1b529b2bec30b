import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runScenario } from '../../src/run/run.ts';
import { readScenario } from '../../src/scenario/read.ts';

/** Files exactly as `reltui check -o` saved them, kept so that they can also be run on real Kafka. */
const folder = new URL('counterexamples/', import.meta.url);

it.each(readdirSync(folder))('%s replays with its own expectations', (name) => {
  const scenario = readScenario(readFileSync(new URL(name, folder), 'utf8'), name);
  const claims = scenario.steps.filter(({ command }) => command.verb === 'expect');
  expect(Object.keys(scenario.expect).length + claims.length).toBeGreaterThan(0);
  expect(runScenario(scenario).problems).toEqual([]);
});
