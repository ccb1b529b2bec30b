class Constant {}

/**
 * Marks a value that is only ever replaced, never changed. immer drafts plain objects as they are read, and leaves
 * instances of a class alone, so this makes reading it free while history is kept. It must hold no draft.
 */
export const constant = <T extends object>(value: T): T => Object.assign(new Constant(), value);
