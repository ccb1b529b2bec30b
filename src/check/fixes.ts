import { isBefore, RULES } from '../protocol/releases.ts';
import { InputError } from '../scenario/errors.ts';
import { KINDS, type Kind, needsConsumer } from './kinds.ts';
import { subsetsOf } from './search/faults.ts';
import { type Schedule, WRITE } from './search/schedule.ts';
import { type Hunt, search } from './search/search.ts';
import type { Config } from './settings/effective.ts';

/** Settings as `--set` takes them. */
export type Change = Readonly<Record<string, string>>;

/** A change that might help, the kinds that it is tried for, and when there is room for it. None trades one harm for a graver. */
type Lever = readonly [change: Change, kinds: readonly Kind[], applies: (now: string) => boolean];

const IN_FLIGHT = 'max.in.flight.requests.per.connection';
const [ELR_RELEASE] = RULES.eligibleLeaders;
const MOST_LEVERS = 5;

const differs = (): boolean => true;
const below =
  (bound: number) =>
  (now: string): boolean =>
    Number(now) < bound;
const above =
  (bound: number) =>
  (now: string): boolean =>
    Number(now) > bound;

/** The cheapest to make come first: a client's line, a topic's, the application's code, an upgrade. */
function leversFor(faults: number): Lever[] {
  const replicas = Math.max(3, faults + 1);
  const inSync = Math.max(2, faults);
  const ofOrder: Kind[] = ['duplicated', 'reordered'];
  const ofLog: Kind[] = ['lost', 'skipped', 'reordered'];
  return [
    [{ acks: 'all' }, ['lost', ...ofOrder], differs],
    [{ 'enable.idempotence': 'true' }, ofOrder, differs],
    [{ retries: '2147483647' }, ofOrder, below(1)],
    [{ [IN_FLIGHT]: '5' }, ofOrder, above(5)],
    [{ [IN_FLIGHT]: '1' }, ['reordered'], above(1)],
    [{ 'auto.offset.reset': 'earliest' }, ['skipped'], differs],
    [{ 'min.insync.replicas': String(inSync) }, ofLog, below(inSync)],
    [{ 'unclean.leader.election.enable': 'false' }, ofLog, differs],
    [{ 'replication.factor': String(replicas) }, [...ofLog, 'unavailable'], below(replicas)],
    [{ 'offsets.topic.replication.factor': '3' }, ['skipped'], below(3)],
    [{ 'on-restart': 'forget' }, ofOrder, differs],
    [{ 'on-error': 'retry' }, ['skipped'], differs],
    [{ workers: '0' }, ['skipped', 'reprocessed'], differs],
    [{ commit: 'after-processing' }, ['skipped'], differs],
    [{ dedupe: 'true' }, ['reprocessed'], differs],
    [{ kafka: ELR_RELEASE }, [...ofLog, 'duplicated'], (now) => isBefore(now, ELR_RELEASE)],
  ];
}

/** Every way to pull the levers that apply, the fewest settings first. More replicas bring the brokers to hold them. */
function candidatesFor(kind: Kind, { settings }: Config, faults: number): Change[] {
  const levers = leversFor(faults).filter(([change, kinds, applies]) =>
    Object.entries(change).every(([name, value]) => {
      const now = settings[name]?.value;
      return kinds.includes(kind) && now !== undefined && now !== value && applies(now);
    }),
  );
  const withBrokers = (change: Change): Change => {
    const needed = Math.max(
      ...Object.entries(change).map(([name, value]) => (name.endsWith('.factor') ? Number(value) : 0)),
    );
    return needed > Number(settings.brokers?.value) ? { brokers: String(needed), ...change } : change;
  };
  const size = (change: Change): number => Object.keys(change).length;
  return subsetsOf(levers.map(([change]) => change))
    .map((changes): Change => Object.assign({}, ...changes))
    .filter((change) => size(change) > 0 && size(change) <= MOST_LEVERS)
    .map(withBrokers)
    .sort((a, b) => size(a) - size(b));
}

export const asFlags = (change: Change): string[] => Object.entries(change).map(([name, value]) => `${name}=${value}`);

/** Finds the smallest change under which a whole new search does not meet the harm again. */
export class Fixer {
  /** How many schedules the searches for fixes have run. */
  schedules = 0;
  /** For each change that was searched to the end, the kinds that it was seen to prevent. */
  private readonly prevented = new Map<string, readonly Kind[]>();

  constructor(
    private readonly configWith: (set: readonly string[]) => Config,
    private readonly hunt: Hunt,
  ) {}

  /** Null if Kafka would refuse these settings together. */
  private tryConfig(change: Change): Config | null {
    try {
      return this.configWith(asFlags(change));
    } catch (error) {
      if (error instanceof InputError) return null;
      throw error;
    }
  }

  /** Counterexamples to earlier candidates are tried first, as they refute most of the later ones in one run. */
  private async holds(change: Change, kind: Kind, refuters: Schedule[]): Promise<boolean> {
    const key = asFlags(change).join();
    const config = this.tryConfig(change);
    if (!config) return false;
    if (this.prevented.get(key)?.includes(kind)) return true;
    const [healthy, ...trials] = await this.hunt.executor.run({
      setup: config.setup,
      schedules: [[WRITE], ...refuters],
    });
    // A cluster that acknowledges nothing loses nothing, and is no fix.
    if (!healthy?.acked || trials.some(({ harm }) => harm[kind])) return false;

    const { hits, schedules, wasStopped } = await search(config, this.hunt, [kind], true);
    this.schedules += schedules;
    refuters.push(...(hits.get(kind)?.slice(0, 1) ?? []));
    if (hits.has(kind) || wasStopped) return false;
    const wasSought = (other: Kind): boolean =>
      kind !== 'unavailable' && other !== 'unavailable' && needsConsumer(other) === needsConsumer(kind);
    this.prevented.set(
      key,
      KINDS.filter((other) => wasSought(other) && !hits.has(other)),
    );
    return true;
  }

  async fix(kind: Kind, config: Config, hits: readonly Schedule[]): Promise<Change | null> {
    const refuters = hits.slice(0, 1);
    for (const change of candidatesFor(kind, config, this.hunt.faults)) {
      if (this.hunt.isStopped()) return null;
      if (await this.holds(change, kind, refuters)) return change;
    }
    return null;
  }
}
