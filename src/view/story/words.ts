import { type RecordId, recordName } from '../../protocol/ids.ts';
import { printDuration } from '../../scenario/values.ts';

const two = (value: number): string => String(Math.floor(value)).padStart(2, '0');

/** `00:02.140`, with hours in front once there are any. */
export function clock(ms: number): string {
  const hours = ms >= 3_600_000 ? `${Math.floor(ms / 3_600_000)}:` : '';
  return `${hours}${two((ms / 60_000) % 60)}:${two((ms / 1000) % 60)}.${String(ms % 1000).padStart(3, '0')}`;
}

/** `250ms`, `1.2s`, `5m`: exact, and in the unit that reads best. */
export const duration = (ms: number): string => (ms > 1000 && ms % 1000 !== 0 ? `${ms / 1000}s` : printDuration(ms));

/** `b1`, `b1 and b2`, `b1, b2 and b3`. */
export const allOf = (names: readonly string[]): string =>
  names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : (names[0] ?? 'none');

export const plural = (count: number, one: string, many = `${one}s`): string => (count === 1 ? one : many);

/** A whole number with commas. `toLocaleString` would load locale data, which delays the first frame. */
export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** Consecutive numbers as [first, last] pairs, in the order given. */
export function runsOf(numbers: Iterable<number>): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run && run[1] + 1 === number) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

export const recordRun = ([first, last]: readonly [number, number]): string =>
  first === last ? recordName(first) : `${recordName(first)}-${recordName(last)}`;

/** `m3`, `m3-m5`, `m1, m3-m5`; beyond a few runs, `m1, m3 and 40 more`. */
export function recordList(records: readonly RecordId[], mostRuns = 3): string {
  const runs = runsOf(records);
  if (runs.length <= mostRuns) return runs.map(recordRun).join(', ');
  const shown = runs.slice(0, mostRuns - 1);
  const rest = shown.reduce((left, [first, last]) => left - (last - first + 1), records.length);
  return `${shown.map(recordRun).join(', ')} and ${figure(rest)} more`;
}

/** `offset 2`, `offsets 2-4`. */
export const offsetSpan = (first: number, last: number): string =>
  first === last ? `offset ${first}` : `offsets ${first}-${last}`;
