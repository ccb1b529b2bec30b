import { findRelease, NEWEST_RELEASE } from '../../protocol/releases.ts';
import { at, InputError, quoted, unknown } from '../../scenario/errors.ts';
import { asTyped } from '../../scenario/text.ts';
import { parseValue } from '../../scenario/values.ts';
import { type Declared, RANK } from './declared.ts';
import { type Dialect, FOREIGN_VALUES } from './dialects.ts';
import { SPELLINGS } from './keys.ts';
import { TABLES, type Table, tableOf } from './tables.ts';

const PLACE = { source: '--set' };

const TABLE_NAMES = Object.keys(TABLES) as Table[];
const CLIENTS: Readonly<Record<string, Table>> = { p1: 'producer', c1: 'consumer' };

function declare(pair: string, dialect: Dialect): Declared[] {
  const [, on, typed, raw = ''] = /^(?:([\w.-]+):)?([^=]+)=(.*)$/s.exec(pair.trim()) ?? [];
  if (typed === undefined) throw new InputError('expected KEY=VALUE, such as acks=all');
  const key = asTyped(typed);
  const spelling = SPELLINGS.broker.get(key.toLowerCase());
  const name = dialect.keys.get(key) ?? spelling?.name ?? key.toLowerCase();
  const holders = TABLE_NAMES.filter((table) => Object.hasOwn(TABLES[table], name));
  if (holders.length === 0) {
    throw unknown(
      'setting',
      key,
      TABLE_NAMES.flatMap((table) => Object.keys(TABLES[table])),
    );
  }
  const only = on === undefined ? undefined : Object.hasOwn(CLIENTS, on) ? CLIENTS[on] : 'topic';
  const tables = holders.filter((table) => (only ?? table) === table);
  if (tables.length === 0) throw new InputError(`${name} cannot be set on ${on}: check has p1, c1 and your topics`);

  return tables.flatMap((table): Declared[] => {
    const setting = tableOf(table)[name];
    if (!setting) return [];
    const declared = { table, name, place: PLACE, rank: RANK.flag, owner: table === 'topic' ? on : undefined };
    if (asTyped(raw).toLowerCase() === 'default') return [{ ...declared, value: null }];
    const value = at({ source: `--set ${key}` }, () => parseValue(setting, FOREIGN_VALUES.get(`${key}=${raw}`) ?? raw));
    if (name === 'kafka' && !findRelease(String(value))) {
      throw new InputError(`expected a release from 0.8 to ${NEWEST_RELEASE}, not ${quoted(String(value))}`);
    }
    return [{ ...declared, value: spelling?.scale && Number(value) > 0 ? Number(value) * spelling.scale : value }];
  });
}

/** `--set KEY=VALUE`, `--set c1:KEY=VALUE` and `--set KEY=default`. */
export const declaredByFlags = (pairs: readonly string[], dialect: Dialect): Declared[] =>
  pairs.flatMap((pair) => at(PLACE, () => declare(pair, dialect)));
