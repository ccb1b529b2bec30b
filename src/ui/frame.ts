import type { Line } from '../view/line.ts';

export interface List {
  /** The rows that fit. */
  readonly rows: readonly Line[];
  readonly cursor: number;
}

/** What to draw, from top to bottom. */
export interface Frame {
  readonly above: readonly Line[];
  readonly list: List | null;
  readonly below: readonly Line[];
}

/** The room that a list leaves at its left for the cursor. */
export const CURSOR_COLUMNS = 3;

export const linesOnly = (above: readonly Line[]): Frame => ({ above, list: null, below: [] });

export const heightOf = ({ above, list, below }: Frame): number =>
  above.length + (list?.rows.length ?? 0) + below.length;
