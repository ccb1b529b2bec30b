import type { Node, ParsedNode, YAMLError, YAMLMap } from 'yaml';
import { Composer, isAlias, isMap, isScalar, isSeq, LineCounter } from 'yaml';
import { figure } from '../../protocol/figure.ts';
import { InputError, type Place, quoted } from '../errors.ts';
import { asTyped } from '../text.ts';
import { tokensOf } from './tokens.ts';

/** Every scalar stays the text that was written, so `0.10` is not `0.1` and `no` is not `false`. */
export type Data = string | null | readonly Data[] | { readonly [key: string]: Data };

export type Path = readonly PropertyKey[];

export interface YamlDocument {
  readonly data: Data;
  /** Where a path was written, or else as much of it as was. */
  readonly placeOf: (path: Path) => Place;
}

const MOST_BRACKETED_ITEMS = 50_000;
const MOST_ALIASED_VALUES = 100_000;

/** Keys match whatever their letter case and separators: `on-restart`, `On_Restart`, `onRestart`. */
export const keyShape = (key: PropertyKey): string => String(key).toLowerCase().replace(/[-_ ]/g, '');

interface Located {
  readonly data: Data;
  readonly line: number;
  /** The number of values in it, counting each alias in full. */
  readonly size: number;
  readonly children?: ReadonlyMap<PropertyKey, Located>;
}

const HINTS: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation here, and quote any value that holds ": "',
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
};

const isEmpty = (node: unknown): boolean =>
  !node || (isScalar(node) && node.type === 'PLAIN' && /^(|~|null|Null|NULL)$/.test(String(node.value)));

function parse(text: string, lines: LineCounter, source: string): ParsedNode | null {
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, merge: false, resolveKnownTags: false });
  let contents: ParsedNode | null = null;
  for (const document of composer.compose(tokensOf(text, lines, source, MOST_BRACKETED_ITEMS), true, text.length)) {
    const [error] = document.errors;
    const place = { source, line: lines.linePos(error?.pos[0] ?? document.range[0]).line };
    if (error) throw new InputError(`not valid YAML: ${HINTS[error.code] ?? error.message.slice(0, 200)}`, place);
    if (isEmpty(document.contents)) continue;
    if (contents) throw new InputError('a second YAML document starts here, and a file holds one scenario', place);
    contents = document.contents;
  }
  return contents;
}

/** Turns YAML's nodes into plain data that remembers its lines. */
class Locator {
  private readonly anchors = new Map<string, Located>();
  private aliased = 0;

  constructor(
    private readonly lines: LineCounter,
    private readonly source: string,
  ) {}

  locate(node: unknown, parentLine: number): Located {
    const { range, anchor } = (node ?? {}) as Partial<Node>;
    const line = range ? this.lines.linePos(range[0]).line : parentLine;
    const located = this.convert(node, line);
    if (anchor) this.anchors.set(anchor, located);
    return located;
  }

  private refuse(reason: string, line: number): never {
    throw new InputError(reason, { source: this.source, line });
  }

  private convert(node: unknown, line: number): Located {
    if (isAlias(node)) return this.follow(node.source, line);
    if (!isMap(node) && !isSeq(node)) {
      return { data: isScalar(node) && !isEmpty(node) ? String(node.source ?? node.value) : null, line, size: 1 };
    }
    const children = isMap(node)
      ? this.entries(node, line)
      : new Map(node.items.map((item, index) => [index, this.locate(item, line)]));
    const entries = [...children].map(([key, child]) => [key, child.data] as const);
    const data = isMap(node) ? Object.fromEntries(entries) : entries.map(([, item]) => item);
    return { data, line, children, size: [...children.values()].reduce((sum, child) => sum + child.size, 1) };
  }

  private follow(anchor: string, line: number): Located {
    const target = this.anchors.get(anchor) ?? this.refuse(`no anchor ${quoted(`&${anchor}`)} comes before this`, line);
    this.aliased += target.size + (typeof target.data === 'string' ? target.data.length / 100 : 0);
    if (this.aliased > MOST_ALIASED_VALUES) {
      this.refuse(`aliases expand beyond the limit of ${figure(MOST_ALIASED_VALUES)} values`, line);
    }
    return target;
  }

  private entries(map: YAMLMap, mapLine: number): Map<PropertyKey, Located> {
    const own = new Map<PropertyKey, Located>();
    const merged: Located[] = [];
    for (const pair of map.items) {
      const { data: written, line } = this.locate(pair.key, mapLine);
      if (typeof written !== 'string') this.refuse('expected a name before the colon', line);
      const key = asTyped(written);
      const value = { ...this.locate(pair.value, line), line };
      if (key === '__proto__') this.refuse(`${quoted(key)} cannot be used as a name`, line);
      if (own.has(key)) this.refuse(`${quoted(key)} was already given on line ${own.get(key)?.line}`, line);
      if (key !== '<<') own.set(key, value);
      else merged.push(...(Array.isArray(value.data) ? (value.children?.values() ?? []) : [value]));
    }
    for (const { children, data, line } of merged) {
      if (!children || Array.isArray(data)) this.refuse('<< merges only key: value pairs', line);
      for (const [key, value] of children) if (!own.has(key)) own.set(key, value);
    }
    return own;
  }
}

function childOf({ children }: Located, key: PropertyKey): Located | undefined {
  return children?.get(key) ?? [...(children ?? [])].find(([name]) => keyShape(name) === keyShape(key))?.[1];
}

/** Reads one YAML or JSON document, within limits that keep a hostile file from taking long. */
export function readYaml(text: string, source: string): YamlDocument {
  const lines = new LineCounter();
  const root = new Locator(lines, source).locate(parse(text, lines, source), 1);
  const placeOf = (path: Path): Place => {
    let node = root;
    for (const key of path) {
      const child = childOf(node, key);
      if (!child) break;
      node = child;
    }
    return { source, line: node.line };
  };
  return { data: root.data, placeOf };
}
