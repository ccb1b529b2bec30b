import { spawn } from '@lydell/node-pty';
import headless from '@xterm/headless';
import { expect, onTestFinished, vi } from 'vitest';
import { builtProgram, folderWith } from '../built.ts';

export const KEY = { down: '\x1b[B', left: '\x1b[D', home: '\x1b[H', pageDown: '\x1b[6~', ctrlC: '\x03' };

interface Options {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
}

/** Runs a line of shell in a real pseudo-terminal, where `"$@"` is the built program. */
export function inTerminal(line: string, { cwd = folderWith(), env = {} }: Options = {}) {
  const size = { cols: 100, rows: 30 };
  const terminal = new headless.Terminal({ ...size, allowProposedApi: true });
  const pty = spawn('sh', ['-c', line, 'sh', process.execPath, builtProgram()], {
    ...size,
    cwd,
    env: { PATH: process.env.PATH ?? '', TERM: 'xterm-256color', ...env },
  });
  let output = '';
  let isRunning = true;
  pty.onData((data) => {
    output += data;
    terminal.write(data);
  });
  const exited = new Promise<number>((resolve) =>
    pty.onExit(({ exitCode, signal }) => {
      isRunning = false;
      terminal.write('', () => resolve(signal ? 128 + signal : exitCode));
    }),
  );
  onTestFinished(() => {
    if (isRunning) pty.kill('SIGKILL');
  });
  const text = () => {
    const { active } = terminal.buffer;
    return Array.from({ length: active.length }, (_, row) => active.getLine(row)?.translateToString(true)).join('\n');
  };
  return {
    pty,
    cwd,
    exited,
    text,
    output: () => output,
    type: (keys: string) => pty.write(keys),
    shows: (wanted: string | RegExp) => vi.waitFor(() => expect(text()).toMatch(wanted), { timeout: 60_000 }),
    resize(cols: number, rows: number) {
      terminal.resize(cols, rows);
      pty.resize(cols, rows);
    },
    /** Back on the main screen, with the cursor showing. */
    isRestored: () =>
      terminal.buffer.active.type === 'normal' && output.lastIndexOf('\x1b[?25h') > output.lastIndexOf('\x1b[?25l'),
  };
}
