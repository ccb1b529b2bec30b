import { render } from 'ink';
import { App } from './components/app.tsx';
import type { Look } from './components/frame.tsx';
import { Narration } from './components/narration.tsx';
import type { Session } from './session.ts';

export interface TerminalOptions {
  readonly keyboard: NodeJS.ReadStream | null;
  readonly look: Look;
  readonly screenReader: boolean;
}

/** Why a session ended other than by its own keys. */
export type Mishap = { readonly signal: NodeJS.Signals } | { readonly error: unknown };

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a session until it ends, however it does, and leaves the terminal as it was found. */
export async function runInTerminal(session: Session, options: TerminalOptions): Promise<Mishap | null> {
  const { keyboard, look, screenReader } = options;
  let mishap: Mishap | null = null;
  const ink = render(screenReader ? <Narration session={session} /> : <App session={session} look={look} />, {
    ...(keyboard && { stdin: keyboard }),
    // Left to itself, Ink draws nothing live where CI is set.
    interactive: !screenReader,
    alternateScreen: !screenReader,
    incrementalRendering: true,
    isScreenReaderEnabled: false,
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: 60,
  });
  const endWith = (cause: Mishap): void => {
    mishap ??= cause;
    ink.unmount();
  };
  const hangUp = (): void => endWith({ signal: 'SIGHUP' });
  for (const signal of SIGNALS) process.on(signal, () => endWith({ signal }));
  process.on('uncaughtException', (error) => endWith({ error }));
  keyboard?.on('end', hangUp).on('error', hangUp);
  process.stdout.removeAllListeners('error').on('error', hangUp);
  await ink.waitUntilExit().catch((error: unknown) => {
    mishap ??= { error };
  });
  return mishap;
}
