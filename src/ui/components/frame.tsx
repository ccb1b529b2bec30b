import { Box, Text, Transform } from 'ink';
import SelectInput from 'ink-select-input';
import type { ReactElement } from 'react';
import { ansiOf, asciiOnly, type Line, span } from '../../view/line.ts';
import { CURSOR_COLUMNS, type Frame, type List } from '../frame.ts';

export interface Look {
  readonly colour: boolean;
  readonly ascii: boolean;
}

const paint = (line: Line, { colour, ascii }: Look): string => ansiOf(ascii ? asciiOnly(line) : line, colour);

/** Lines that already fit. Ink lays out a column of dots and is then handed the text, so it measures nothing. */
function Lines({ lines, look }: { lines: readonly Line[]; look: Look }): ReactElement | null {
  if (lines.length === 0) return null;
  const dots = Array.from(lines, () => '.').join('\n');
  return <Transform transform={(_, row) => paint(lines[row] ?? [], look)}>{dots}</Transform>;
}

/** The session holds the cursor, as `j`, `k` and the digits must reach the filter; so the list takes no keys itself. */
function Choices({ list, look }: { list: List; look: Look }): ReactElement {
  const pointer = paint([span(' ❯ ', 'accent')], look);
  return (
    <SelectInput
      key={`${list.cursor}/${list.rows.length}`}
      isFocused={false}
      initialIndex={list.cursor}
      items={list.rows.map((row, value) => ({ label: paint(row, look), value }))}
      indicatorComponent={({ isSelected }) => <Text>{isSelected ? pointer : ' '.repeat(CURSOR_COLUMNS)}</Text>}
      itemComponent={({ label }) => <Transform transform={() => label}>.</Transform>}
    />
  );
}

export function FrameView({ frame, look }: { frame: Frame; look: Look }): ReactElement {
  return (
    <Box flexDirection="column">
      <Lines lines={frame.above} look={look} />
      {frame.list && <Choices list={frame.list} look={look} />}
      <Lines lines={frame.below} look={look} />
    </Box>
  );
}
