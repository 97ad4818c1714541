import { BARE, EXIT_STATUS } from './declarations.js';

const text = (words) => words.replace(/[\\*_<[`]/g, '\\$&');
const code = (words) => `\`${words}\``;
const block = (lines) => lines.length > 0 && ['```sh', ...lines, '```'].join('\n');
const paragraphs = (...parts) => parts.flat(Infinity).filter(Boolean).join('\n\n');

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 && [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}

const inputs = (list) =>
  table(
    ['input', 'meaning'],
    list.map((input) => [code(input.label), text(input.meaning)]),
  );

export function commandsPage({ common, groups }) {
  const links = (commands) => commands.map(({ name }) => `[${name}](#${name})`).join(', ');
  const command = ({ name, usage, about, examples, ...more }) => [
    [`### ${name}`, code(usage), text(about), inputs(more.inputs)],
    block(examples.map((example) => `git somatize ${example}`)),
  ];
  return `${paragraphs(
    "<!-- Made from the commands' declarations by: node scripts/docs.js -->",
    '# Commands',
    `\`git somatize COMMAND -h\` explains one command, and \`git somatize --help\` opens this reference as a manual page. ${text(BARE)}`,
    table(
      ['to', 'use'],
      groups.map(({ heading, commands }) => [heading, links(commands)]),
    ),
    ['## What every command takes', inputs(common), table(['exit status', 'meaning'], EXIT_STATUS)],
    // A heading that is also a command's name would take that command's anchor.
    groups.map(({ heading, commands }) => [`## Commands: ${heading.toLowerCase()}`, commands.map(command)]),
  )}\n`;
}

const KEYS = /(?<=<!-- keys: .* -->\n)[^]*(?=<!-- end of keys -->)/;

/** The TUI's page, with its tables of keys brought up to date. */
export function withKeys(page, { keys }) {
  const rows = (bindings) => Object.values(bindings).map((each) => [each.keys.map(code).join(' '), text(each.does)]);
  const tables = Object.entries(keys).map(([heading, bindings]) => table(['keys', heading], rows(bindings)));
  if (!KEYS.test(page)) throw new Error('docs/tui.md has lost the marks around its keys');
  return page.replace(KEYS, () => `\n${paragraphs(tables)}\n\n`);
}
