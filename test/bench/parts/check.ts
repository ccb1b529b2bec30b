import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { BENCHMARK_CONFIG, runDefaultSearch } from '../../check/benchmark.ts';
import { type Figure, ratio } from '../figure.ts';
import { MB, timeMs } from '../measure.ts';
import { RELTUI, runMetered } from '../program.ts';

/** With one job but two cores, the compiler and the collector would still use the second. */
function pinnedTo(cores: string): string[] {
  const pin = ['-c', cores];
  return spawnSync('taskset', [...pin, 'true']).status === 0 ? ['taskset', ...pin] : [];
}

export async function measure(): Promise<Figure[]> {
  writeFileSync('server.properties', BENCHMARK_CONFIG);
  const command = [process.execPath, RELTUI, 'check', 'server.properties', '--json', '--jobs'];
  const two = runMetered([...pinnedTo('0,1'), ...command, '2']);
  const one = runMetered([...pinnedTo('0'), ...command, '1']);
  if (one.stdout !== two.stdout) throw new Error('the result depends on the number of cores');

  let schedules = 0;
  const searchMs = await timeMs(async () => {
    schedules = await runDefaultSearch();
  });
  return [
    { what: 'The default `check` on two cores: time', value: two.ms / 1000, unit: 's', target: { atMost: 15 } },
    {
      what: 'The default `check` on two cores: memory',
      value: two.peakBytes / MB,
      unit: 'MB',
      target: { atMost: 500 },
    },
    ratio('`check` on one core, against two', [one.ms / 1000, two.ms / 1000], 's', { atLeast: 1.6 }),
    {
      what: 'Schedules a second, on one thread',
      value: (schedules / searchMs) * 1000,
      unit: '',
      from: `${schedules.toLocaleString('en')} schedules`,
    },
  ];
}
