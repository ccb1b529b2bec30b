import { useStdout } from 'ink';
import { useEffect, useState } from 'react';
import { Narrator } from '../narrator.ts';
import type { Session } from '../session.ts';
import { useSession } from './app.tsx';

/** For a screen reader: it draws nothing, and only ever adds lines. */
export function Narration({ session }: { session: Session }): null {
  useSession(session);
  const { stdout } = useStdout();
  const [narrator] = useState(() => new Narrator(session));
  useEffect(() => {
    for (const line of narrator.news()) stdout.write(`${line}\n`);
  });
  return null;
}
