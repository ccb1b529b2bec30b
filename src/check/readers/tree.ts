import { Composer, isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode } from 'yaml';
import { InputError, type Place } from '../../scenario/errors.ts';
import { tokensOf } from '../../scenario/yaml/tokens.ts';
import type { Entry } from './reading.ts';

/** YAML with its anchors and merge keys resolved. Every scalar is text, so that release 3.10 is not 3.1. */
export interface Tree {
  readonly place: Place;
  readonly text?: string;
  readonly items?: readonly Tree[];
  readonly fields?: ReadonlyMap<string, Tree>;
  /** How many nodes it holds once every alias is written out. */
  readonly size: number;
}

const MOST_NODES = 200_000;
const MOST_MERGED = 64;

interface Parse {
  readonly placeAt: (offset: number) => Place;
  readonly anchors: Map<string, Tree>;
}

const sizeOf = (trees: Iterable<Tree>): number => [...trees].reduce((sum, { size }) => sum + size, 1);

function convertNode(node: ParsedNode, parse: Parse): Tree {
  const place = parse.placeAt(node.range[0]);
  if (isAlias(node)) {
    const anchored = parse.anchors.get(node.source);
    if (!anchored) throw new InputError('this alias has no anchor before it', place);
    return anchored;
  }
  if (isSeq(node)) {
    const items = node.items.map((item) => convert(item, parse));
    return { place, items, size: sizeOf(items) };
  }
  if (!isMap(node)) return { place, text: isScalar(node) ? String(node.value ?? '') : '', size: 1 };

  const own: [string, Tree][] = [];
  const bases: Tree[] = [];
  for (const pair of node.items) {
    const key = convert(pair.key, parse);
    const value = pair.value ? convert(pair.value, parse) : { place: key.place, text: '', size: 1 };
    if (key.text === '<<') bases.push(...(value.items ?? [value]).slice(0, MOST_MERGED));
    else own.push([key.text ?? '', value]);
  }
  // Of several merged maps the first wins, and the map's own keys win over all.
  const fields = new Map([...bases.reverse().flatMap((base) => [...(base.fields ?? [])]), ...own]);
  return { place, fields, size: sizeOf([...bases, ...own.map(([, value]) => value)]) };
}

function convert(node: ParsedNode, parse: Parse): Tree {
  const tree = convertNode(node, parse);
  if (tree.size > MOST_NODES) throw new InputError(`expands to over the limit of ${MOST_NODES} values`, tree.place);
  if (node.anchor) parse.anchors.set(node.anchor, tree);
  return tree;
}

/** The parser's own messages can quote the line, and the line can hold a password, so only their codes are used. */
const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs',
  BAD_INDENT: 'the indentation is off, or a bracket is not closed',
  BLOCK_AS_IMPLICIT_KEY: 'the indentation is off, or a value with ": " in it needs quotes',
  MULTILINE_IMPLICIT_KEY: 'a key lacks its ": "',
  MISSING_CHAR: 'a quote, a bracket or a ": " is missing',
};

/** One tree for each document of the file. */
export function parseTrees(text: string, source: string): Tree[] {
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => ({ source, line: lineCounter.linePos(offset).line });
  const tokens = tokensOf(text, lineCounter, source, MOST_NODES);
  const documents = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens);
  return [...documents].flatMap(({ errors: [error], contents }) => {
    if (error) {
      const cause = SYNTAX_ERRORS[error.code] ?? error.code.toLowerCase().replaceAll('_', ' ');
      throw new InputError(`is not valid YAML: ${cause}`, placeAt(error.pos[0]));
    }
    return contents ? [convert(contents, { placeAt, anchors: new Map() })] : [];
  });
}

export const child = (tree: Tree | undefined, ...path: string[]): Tree | undefined =>
  path.reduce((parent, name) => parent?.fields?.get(name), tree);

/** A list's items, or the one value that stands for a list of one. */
export const listed = (tree: Tree | undefined): readonly Tree[] => tree?.items ?? (tree ? [tree] : []);

/** Nested keys joined by dots and lists by commas, as a properties file would have them. */
export function flattened(tree: Tree | undefined, key = ''): Entry[] {
  if (!tree) return [];
  if (tree.fields) return [...tree.fields].flatMap(([name, value]) => flattened(value, key ? `${key}.${name}` : name));
  const value = tree.text ?? tree.items?.map(({ text }) => text ?? '').join(',') ?? '';
  return [{ key, value, place: tree.place }];
}
