import { type Instance, render } from 'ink';
import type { Session } from '../session.ts';
import type { TerminalOptions } from '../terminal.ts';
import { App } from './app.tsx';
import { Narration } from './narration.tsx';

export const mount = (session: Session, { keyboard, look, screenReader }: TerminalOptions): Instance =>
  render(screenReader ? <Narration session={session} /> : <App session={session} look={look} />, {
    ...(keyboard && { stdin: keyboard }),
    // Left to itself, Ink draws nothing live where CI is set.
    interactive: !screenReader,
    incrementalRendering: true,
    isScreenReaderEnabled: false,
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: 60,
  });
