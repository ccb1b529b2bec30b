import { findRelease, isBefore, NEWEST_RELEASE, RELEASE_NAMES, type Release } from '../protocol/releases.ts';
import { SCOPES, type Scope, SETTINGS, scopesOf, settingIn } from '../protocol/settings/catalog.ts';
import { LONG_MAX, type Setting, type Value } from '../protocol/settings/setting.ts';
import { InputError, nearest, quoted, unknown } from './errors.ts';
import { asTyped } from './text.ts';
import { UNMODELLED_SETTINGS } from './unmodelled.ts';
import { parseValue } from './values.ts';
import { anyOf } from './wording.ts';

/** One of the names under which a setting can be written. */
export interface Spelling {
  readonly written: string;
  /** The canonical name. */
  readonly name: string;
  readonly setting: Setting;
  /** How many of the setting's own units one of this name's is. */
  readonly scale: number;
}

const COARSER_NAMES: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  'retention.ms': { 'log.retention.minutes': 60_000, 'log.retention.hours': 3_600_000 },
  'segment.ms': { 'log.roll.hours': 3_600_000 },
};

export const SPELLINGS: readonly Spelling[] = SCOPES.flatMap((scope) =>
  Object.entries<Setting>(SETTINGS[scope]).filter(([name]) => scopesOf(name)[0] === scope),
).flatMap(([name, setting]) =>
  Object.entries({ [name]: 1, [setting.brokerName ?? name]: 1, ...COARSER_NAMES[name] }).map(([written, scale]) => ({
    written,
    name,
    setting,
    scale,
  })),
);

const shapeOf = (name: string): string =>
  asTyped(name)
    .toLowerCase()
    .replace(/[-_. ]/g, '');

const BY_SHAPE = new Map(SPELLINGS.map((spelling) => [shapeOf(spelling.written), spelling]));

/** Finds a setting under any of its names, in any letter case. */
export const findSetting = (written: string): Spelling | undefined => BY_SHAPE.get(shapeOf(written));

export const spellingsIn = (scopes: readonly Scope[]): Spelling[] =>
  SPELLINGS.filter(({ name }) => scopes.some((scope) => settingIn(scope, name)));

const HOMES: Readonly<Record<Scope, string>> = {
  topic: "a topic's or the cluster's config",
  broker: "the cluster's config",
  producer: "a producer's config",
  consumer: "a consumer's config",
  mirror: "the mirror's config",
};

/** Says where a setting is written in a file. */
export function misplaced({ written, name, setting }: Spelling): InputError {
  const scopes = scopesOf(name);
  const home = setting.behaviour ? `a ${scopes[0]}, beside its config` : anyOf(scopes.map((scope) => HOMES[scope]));
  return new InputError(`${written} belongs in ${home}`);
}

const LAYOUT_HINTS = new Map([
  ['replicationfactor', "write replicas: beside a topic's config, or use --set replication.factor"],
  ['partitions', "write partitions: beside a topic's config, or use --set partitions"],
]);

/** The setting of that name among the scopes, or an error that says why there is none. */
export function settingNamed(written: string, scopes: readonly Scope[], others: readonly string[] = []): Spelling {
  const spelling = findSetting(written);
  if (spelling && scopes.some((scope) => settingIn(scope, spelling.name))) return spelling;
  if (spelling) throw misplaced(spelling);
  const shape = shapeOf(written);
  const real = UNMODELLED_SETTINGS.find((name) => shapeOf(name) === shape);
  if (real) throw new InputError(`${real} is a Kafka setting that is not modelled`);
  if (LAYOUT_HINTS.has(shape)) throw new InputError(`${written} is not a setting: ${LAYOUT_HINTS.get(shape)}`);
  const names = [...spellingsIn(scopes).map((each) => each.written), ...others];
  if (nearest(written, names)) throw unknown('setting', written, names);
  throw new InputError(`unknown setting ${quoted(written)}: it is misspelt, or not modelled`);
}

/** Runs the work, and starts any input error with what was being read. */
export function reading<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${what}: ${error.reason}`, error.place) : error;
  }
}

/** The value in the setting's own unit. */
export function readValue({ written, setting, scale }: Spelling, raw: string): Value {
  const value = reading(written, () => parseValue(setting, raw));
  return typeof value === 'number' && value > 0 ? Math.min(value * scale, LONG_MAX) : value;
}

export function parseRelease(raw: string): Release {
  const version = asTyped(raw).replace(/^v/i, '');
  const release = findRelease(/^\d$/.test(version) ? `${version}.0` : version);
  if (release) return release;
  throw new InputError(`unknown release ${quoted(version)}: use one from ${RELEASE_NAMES[0]} to ${NEWEST_RELEASE}`);
}

export function checkSince(what: string, since: string | undefined, release: Release): void {
  if (since && isBefore(release.name, since)) {
    throw new InputError(`${what} came with Kafka ${since}, and this is Kafka ${release.name}`);
  }
}

/** Refuses a setting, or a value of it, that the release does not have. */
export function checkInRelease(name: string, setting: Setting, value: Value, release: Release): void {
  checkSince(name, setting.since, release);
  checkSince(`${name}=${value}`, setting.choiceSince?.[String(value)], release);
  const [since, least] = setting.least ?? [];
  if (since && least && !isBefore(release.name, since) && Number(value) < least) {
    throw new InputError(`${name} must be at least ${least} from Kafka ${since} on, and this is Kafka ${release.name}`);
  }
  if (setting.removed && !isBefore(release.name, setting.removed)) {
    throw new InputError(`${name} applies only before Kafka ${setting.removed}, and this is Kafka ${release.name}`);
  }
}
