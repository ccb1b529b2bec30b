import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readText, writeOutput } from '../../src/cli/files.ts';
import { findScenario, lessonsIn } from '../../src/cli/lessons.ts';
import { folderWith } from '../built.ts';

describe('writing', () => {
  it('replaces a file through a link, and leaves nothing else', () => {
    const folder = folderWith({ real: 'old' });
    symlinkSync('real', join(folder, 'link'));
    writeOutput(join(folder, 'link'), 'new');
    expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(readdirSync(folder)).toEqual(['link', 'real']);
  });

  it.each([
    ['kept', 'it already exists'],
    ['missing/out', 'there is no such file or folder'],
    ['kept/out', 'a part of the path is not a folder'],
    ['.', 'it is a folder'],
  ])('names %s when it cannot, and changes nothing', (name, cause) => {
    const folder = folderWith({ kept: 'old' });
    const path = join(folder, name);
    expect(() => writeOutput(path, 'new', { overwrite: false })).toThrow(`${path}: cannot be written: ${cause}`);
    expect([readdirSync(folder), readFileSync(join(folder, 'kept'), 'utf8')]).toEqual([['kept'], 'old']);
  });
});

it('refuses to read a file past the limit', () => {
  const path = join(folderWith({ big: '#'.repeat(5 * 2 ** 20) }), 'big');
  expect(() => readText(path)).toThrow(`${path}: is over the limit of 4 MB`);
});

describe('a folder of lessons', () => {
  const folder = folderWith({
    '10-last.yml': 'steps: []',
    '2-acks-1.yaml': 'title: Two\nmodule: Acks',
    '03-broken.yaml': 'steps:\n  - crsh b1',
    '11-last.json': '{"title": "Again"}',
    'notes.txt': '',
    '._2-acks-1.yaml': '\0',
  });

  it('is listed by number, with a broken file among the rest', () => {
    expect(lessonsIn(folder).map(({ id, title, error }) => [id, title, error])).toEqual([
      ['acks-1', 'Two', null],
      ['broken', 'broken', `${join(folder, '03-broken.yaml')}:2: unknown command "crsh": did you mean crash?`],
      ['last', 'last', null],
      ['11-last.json', 'Again', null],
    ]);
  });

  it('gives a lesson by its id', () => {
    expect(findScenario(join(folder, 'acks-1')).title).toBe('Two');
    expect(() => findScenario(join(folder, 'aks-1'))).toThrow('did you mean acks-1?');
    expect(() => findScenario(join(folder, 'gone.yaml'))).toThrow('there is no such file');
    expect(() => findScenario(folder)).toThrow('it is a folder');
  });
});
