import { Box, Text } from 'ink';
import type { App } from '../app.js';
import { arrange, inside, type Pane, SMALLEST } from '../arrangement.js';
import type { Content } from '../dialogs/dialog.js';
import { clip } from '../screen/cells.js';
import type { Size } from '../screen/terminal.js';
import { rowsOf } from '../style.js';
import { bottomLine, detailContent, outlineContent } from './contents.js';
import { At, Frame } from './frame.js';

const WIDEST_DIALOG = 96;

/** It hangs from a fixed height, so that it does not jump as it grows. */
function Popup({ size, contentFor }: { size: Size; contentFor: (room: Size) => Content }) {
  const columns = Math.min(WIDEST_DIALOG, size.columns - (size.columns >= 60 ? 4 : 0));
  const y = size.rows >= 16 ? size.rows >> 3 : 0;
  const content = contentFor(inside({ columns, rows: size.rows - 1 - y - (y >> 1) }));
  return (
    <At x={(size.columns - columns) >> 1} y={y}>
      <Frame columns={columns} rows={content.rows.length + 2} content={content} focused />
    </At>
  );
}

function Toast({ size, text }: { size: Size; text: string }) {
  const rows = rowsOf(text, inside(size).columns).slice(0, size.rows - 3);
  return (
    <At x={0} y={size.rows - 3 - rows.length}>
      <Frame columns={size.columns} rows={rows.length + 2} content={{ title: '', rows }} focused />
    </At>
  );
}

export function Window({ app }: { app: App }) {
  const { size } = app.terminal;
  if (size.columns < SMALLEST.columns || size.rows < SMALLEST.rows) {
    return (
      <Box width={size.columns} height={size.rows}>
        <Text>{clip('Too small. q quits.', size.columns)}</Text>
      </Box>
    );
  }
  const { dialog, toast } = app;
  const { direction, panes } = arrange(size, app.focus, app.alone || !app.listing.row);
  const { outline, detail } = panes;
  const covered = dialog?.box !== undefined;
  const look = (pane: Pane) => ({ covered, focused: !covered && app.focus === pane });
  return (
    <Box width={size.columns} height={size.rows} flexDirection="column">
      <Box flexDirection={direction}>
        {outline && <Frame {...outline} content={outlineContent(app, inside(outline))} {...look('outline')} flush />}
        {detail && <Frame {...detail} content={detailContent(app, inside(detail))} {...look('detail')} />}
      </Box>
      <Text>{bottomLine(app, size.columns)}</Text>
      {toast && <Toast size={size} text={toast} />}
      {dialog?.box && <Popup size={size} contentFor={(room) => dialog.box!(room)} />}
    </Box>
  );
}
