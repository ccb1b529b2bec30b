import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawn as spawnTerminal } from '@lydell/node-pty';
import { describe, expect, it } from 'vitest';
import { builtProgram, folderWith, reltui } from '../built.ts';

const cwd = folderWith({
  'server.properties': 'node.id=1\ndefault.replication.factor=3\nssl.key.password=hunter2\n',
  'producer.properties': Buffer.from('\ufeffacks=1\r\n', 'utf16le'),
  'lone.properties': 'process.roles=broker,controller\ncontroller.quorum.voters=1@localhost:9093\n',
  'notes.txt': 'buy milk',
});
const CHECK = ['check', 'server.properties', 'producer.properties', '--faults', '1'];

describe('reltui check', () => {
  it('reports a loss with its fix, saves files that replay, and exits 1', () => {
    const { status, stdout, stderr } = reltui([...CHECK, '-o', 'found'], { cwd });
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    expect(stdout).toMatch(/acks=1 +producer\.properties:1/);
    expect(stdout).toMatch(/LOST with 1 fault[\s\S]*?Fix: acks=all\./);
    expect(stdout).not.toMatch(/hunter2|safe/i);
    expect(readdirSync(join(cwd, 'found'))).toContain('lost.yaml');
    for (const name of readdirSync(join(cwd, 'found'))) {
      expect(readFileSync(join(cwd, 'found', name), 'utf8')).not.toContain('hunter2');
      expect(reltui(['run', join('found', name)], { cwd }).status).toBe(0);
    }
  });

  it('prints the same JSON on any number of threads', () => {
    const args = ['check', 'lone.properties', '--faults', '1', '--json', '--jobs'];
    const [one, three] = ['1', '3'].map((jobs) => reltui([...args, jobs], { cwd }).stdout);
    expect(three).toBe(one);
    expect(JSON.parse(one)).toMatchObject({
      version: 1,
      settings: { brokers: { value: '1', source: 'lone.properties:2' } },
      searched: { faults: 1, complete: true },
      findings: expect.arrayContaining([
        expect.objectContaining({ kind: 'lost', faults: 1, fix: { brokers: '3', 'replication.factor': '3' } }),
      ]),
    });
  });

  it('exits as --fail-on says', () => {
    const skipping = [...CHECK, '--faults', '0', '--set', 'on-error=skip'];
    const statuses = [[], ['--fail-on', 'lost']].map((more) => reltui([...skipping, ...more], { cwd }).status);
    expect(statuses).toEqual([1, 0]);
  });

  it.each([
    [['notes.txt'], 'notes.txt: has no Kafka settings in it'],
    [['missing.yml'], 'missing.yml: cannot be read'],
    [['server.properties', '--fail-on', 'lots'], '--fail-on: unknown finding "lots": did you mean lost?'],
  ])('refuses %j', (args, message) => {
    expect(reltui(['check', ...args], { cwd })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('on a terminal', () => {
  /** Types each answer once its cue is on the screen, and gives all that was shown. */
  function converse(args: string[], script: [cue: string, answer: string][]) {
    const env = { ...process.env, CI: '', TERM: 'xterm' };
    const terminal = spawnTerminal(process.execPath, [builtProgram(), ...args], { cwd, env, cols: 100, rows: 30 });
    let shown = '';
    terminal.onData((data) => {
      shown += data;
      if (script[0] && shown.includes(script[0][0])) terminal.write(script.shift()?.[1] ?? '');
    });
    return new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve({ exitCode, shown })));
  }

  it('reports what it has at Ctrl-C', async () => {
    expect(await converse(['check', 'lone.properties', '--faults', '6'], [['searching, 2 faults', '\x03']])).toEqual({
      exitCode: 1,
      shown: expect.stringMatching(/LOST with 1 fault[\s\S]*Interrupted after/),
    });
  });

  it('offers to play a finding', async () => {
    const args = [...CHECK, '--faults', '0', '--set', 'on-error=skip'];
    expect(
      await converse(args, [
        ['Watch one?', '1\r'],
        ['paused', 'q'],
      ]),
    ).toEqual({
      exitCode: 1,
      shown: expect.stringContaining('The consumer skips a record, with no faults'),
    });
  });
});
