import { InputError } from '../scenario/errors.ts';

/** A key that cannot act says why: the session shows this error in place of a result. */
export function refuse(reason: string): never {
  throw new InputError(reason);
}

/** The work's result, or undefined if it was refused. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
