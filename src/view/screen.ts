import type { ScreenInput } from './board/input.ts';
import { block, type Line, verbatim } from './line.ts';

/** One frame: `size.rows` lines, less any reserved, each exactly `size.columns` wide. */
export function screen({ size, title, reservedRows = 0 }: ScreenInput): Line[] {
  return block([[verbatim(title)]], { ...size, rows: size.rows - reservedRows });
}
