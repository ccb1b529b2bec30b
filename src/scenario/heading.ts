import { isMapping } from './fields.ts';
import type { Scenario } from './scenario.ts';
import { plainText } from './text.ts';
import { readYaml } from './yaml/document.ts';
import { quoteProse } from './yaml/prose.ts';

export type Heading = Pick<Scenario, 'title' | 'module' | 'summary'>;

/** Only the lines that a list of lessons shows, from a file that is known to be sound and in block style. */
export function readHeading(text: string, source: string): Heading {
  const lines = text.match(/^(?:title|module|summary):.*(?:\n(?: .*)?)*/gm) ?? [];
  const { data } = readYaml(quoteProse(lines.join('\n')), source);
  const field = (key: string): string => plainText(String((isMapping(data) && data[key]) || '')).trim();
  return { title: field('title'), module: field('module'), summary: field('summary') };
}
