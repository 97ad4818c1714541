import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { Content } from '../dialogs/dialog.js';
import { clip, fill, unstyled, widthOf } from '../screen/cells.js';
import type { Size } from '../screen/terminal.js';
import { faint, strong } from '../style.js';

/** Draws over whatever is already there. */
export function At({ x, y, children }: { x: number; y: number; children: ReactNode }) {
  return (
    <Box position="absolute" marginLeft={x} marginTop={y}>
      {children}
    </Box>
  );
}

function Thumb({ x, height, top, total }: { x: number; height: number; top: number; total: number }) {
  const length = Math.max(1, Math.round((height * height) / total));
  const y = Math.round((top / (total - height)) * (height - length));
  return (
    <At x={x} y={1 + y}>
      <Text>{new Array(length).fill('┃').join('\n')}</Text>
    </At>
  );
}

interface FrameProps extends Size {
  content: Content;
  focused: boolean;
  /** Whether the rows reach the border. */
  flush?: boolean;
  /** Whether a dialog lies over it. */
  covered?: boolean;
}

/** A bordered box, with its title, its note and its scroll bar in the border. */
export function Frame({ columns, rows, content, focused, flush = false, covered = false }: FrameProps) {
  const { scroll, title } = content;
  const height = rows - 2;
  const shade = (text: string) => (covered ? faint(unstyled(text)) : text);
  // One text for all of them: Ink's cost is by the element.
  const lines = content.rows
    .slice(0, height)
    .map((row) => shade(fill(flush ? row : ` ${clip(row, columns - 4)}`, columns - 2)));
  const note = content.note && ` ${clip(content.note, columns - 6)} `;
  return (
    <Box width={columns} height={rows} flexShrink={0}>
      <Box width={columns} flexDirection="column" borderStyle="round" borderDimColor={!focused}>
        <Text>{lines.join('\n')}</Text>
      </Box>
      {title && (
        <At x={2} y={0}>
          <Text>{shade(` ${clip(title === unstyled(title) ? strong(title) : title, columns - 6)} `)}</Text>
        </At>
      )}
      {note && (
        <At x={columns - 2 - widthOf(note)} y={rows - 1}>
          <Text>{note === unstyled(note) ? faint(note) : note}</Text>
        </At>
      )}
      {!covered && scroll && scroll.total > height && <Thumb x={columns - 1} height={height} {...scroll} />}
    </Box>
  );
}
