// A terminal emulator's screen as an SVG picture, cell for cell.

export const THEMES = {
  dark: {
    paper: '#14171c',
    ink: '#d8dee9',
    hues: ['', '#ff7b72', '#7ee787', '#e3b341', '#79c0ff', '#d2a8ff', '#56d4dd'],
  },
  light: {
    paper: '#ffffff',
    ink: '#1f2328',
    hues: ['', '#cf222e', '#116329', '#8a5a00', '#0550ae', '#8250df', '#1b7c83'],
  },
};

const [WIDTH, HEIGHT, MARGIN] = [8.4, 18, 10];
const FAINT = 0.58;

const short = (number) => Number(number.toFixed(1));
const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

// Line drawing is drawn as lines, since a reader's font would leave gaps between them. Paths start at a cell's middle.
const [X, Y] = [WIDTH / 2, HEIGHT / 2];
const LINES = {
  '─': `m${-X} 0h${WIDTH}`,
  '│': `m0 ${-Y}v${HEIGHT}`,
  '┃': `m-1 ${-Y}v${HEIGHT}h1v${-HEIGHT}h1v${HEIGHT}`,
  '├': `h${X}m${-X} ${-Y}v${HEIGHT}`,
  '└': `m0 ${-Y}v${Y}h${X}`,
  '╭': `m0 ${Y}v${X - Y}q0 ${-X} ${X} ${-X}`,
  '╮': `m0 ${Y}v${X - Y}q0 ${-X} ${-X} ${-X}`,
  '╰': `m0 ${-Y}v${Y - X}q0 ${X} ${X} ${X}`,
  '╯': `m0 ${-Y}v${Y - X}q0 ${X} ${-X} ${X}`,
};

/** A row's cells, joined into runs of one style. Only ASCII is sure to be one cell wide in any font. */
function runsOf(line, columns, theme) {
  const runs = [];
  for (let column = 0; column < columns; column++) {
    const cell = line.getCell(column);
    if (cell.getWidth() === 0) continue;
    const text = cell.getChars() || ' ';
    const inverse = cell.isInverse() !== 0;
    const colour = inverse ? theme.paper : (cell.isFgPalette() && theme.hues[cell.getFgColor()]) || theme.ink;
    const faded = cell.isDim() ? ` opacity="${FAINT}"` : '';
    const style = `fill="${colour}"${faded}${cell.isBold() ? ' font-weight="700"' : ''}${cell.isUnderline() ? ' text-decoration="underline"' : ''}`;
    const isAscii = /^[ -~]$/.test(text);
    const last = runs.at(-1);
    // A browser may squeeze a row of spaces, so a run ends at one.
    const isGap = last?.text.endsWith('  ');
    if (isAscii && !isGap && last?.isAscii && last.style === style && last.inverse === inverse) {
      last.text += text;
      last.cells++;
    } else
      runs.push({ column, cells: cell.getWidth(), text, isAscii, style, inverse, pen: `stroke="${colour}"${faded}` });
  }
  return runs;
}

export function screenSvg(emulator, theme, title) {
  const { cols, rows, buffer } = emulator;
  const [bands, words, paths] = [[], [], {}];
  for (let row = 0; row < rows; row++) {
    const y = MARGIN + row * HEIGHT;
    for (const { column, cells, text, isAscii, style, inverse, pen } of runsOf(
      buffer.active.getLine(row),
      cols,
      theme,
    )) {
      const x = MARGIN + column * WIDTH;
      if (inverse) bands.push(`M${short(x)} ${y}h${short(cells * WIDTH)}v${HEIGHT}h${short(-cells * WIDTH)}z`);
      if (LINES[text]) paths[pen] = `${paths[pen] ?? ''}M${short(x + X)} ${y + Y}${LINES[text]}`;
      else if (text.trim() !== '') {
        const [left, word] = [short(x + text.search(/\S/) * WIDTH), text.trim()];
        const length = isAscii ? ` textLength="${short(word.length * WIDTH)}"` : '';
        words.push(`<text x="${left}" y="${y + 13.5}"${length} ${style}>${escaped(word)}</text>`);
      }
    }
  }
  const [width, height] = [short(cols * WIDTH + 2 * MARGIN), rows * HEIGHT + 2 * MARGIN];
  const font = `font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="14"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ${font}  role="img">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="100%" height="100%" rx="8" fill="${theme.paper}"/>`,
    `<path d="${bands.join('')}" fill="${theme.ink}"/>`,
    ...Object.entries(paths).map(([pen, path]) => `<path d="${path}" fill="none" ${pen}/>`),
    ...words,
    '</svg>\n',
  ].join('\n');
}
