import { BARE, EXIT_STATUS } from './declarations.js';

// Roff would turn these into dashes, curly quotes and accents that cannot be pasted.
const ESCAPES = { '\\': '\\e', '-': '\\-', "'": '\\(aq', '"': '\\(dq', '`': '\\(ga', '^': '\\(ha', '~': '\\(ti' };

const unicode = (character) => `\\[u${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}]`;

/** One line of text, which roff cannot take for a request. */
const text = (words) =>
  `\\&${words.replace(/\s+/g, ' ').replace(/[-\\'"`^~]|[^ -~]/gu, (each) => ESCAPES[each] ?? unicode(each))}`;

const terms = (entries) => entries.flatMap(([term, meaning]) => ['.TP', `\\fB${text(term)}\\fR`, text(meaning)]);

const inputs = (list) => terms(list.map((input) => [input.label, input.meaning]));

const examples = (list) =>
  list.length > 0 ? ['.PP', '.nf', ...list.map((example) => text(`git somatize ${example}`)), '.fi'] : [];

const command = ({ usage, about, ...more }) => [
  ['.PP', `\\fB${text(usage)}\\fR`, '.RS 4', text(about)],
  inputs(more.inputs),
  examples(more.examples),
  '.RE',
];

export function manualPage({ version, about, firstSteps, common, groups, keys }) {
  const keysOf = (bindings) => terms(Object.values(bindings).map((binding) => [binding.keys.join(' '), binding.does]));
  const sections = {
    NAME: `git\\-somatize \\- ${about[0].toLowerCase()}${about.slice(1, -1)}`,
    SYNOPSIS: '\\fBgit somatize\\fR [\\fICOMMAND\\fR] [\\fIOPTIONS\\fR]',
    DESCRIPTION: [
      text(
        'It keeps the questions, hypotheses, attempts, findings and decisions of an investigation in the repository, pinned to the commits and the runs that they are about. Each of them is a move, and has a name.',
      ),
      examples(firstSteps),
      ['.PP', text(BARE)],
    ],
    OPTIONS: [text('Every command takes these.'), inputs(common)],
    COMMANDS: groups.map(({ heading, commands }) => [`.SS "${heading}"`, commands.map(command)]),
    'KEYS OF THE TUI': Object.entries(keys).map(([heading, bindings]) => [`.SS "${heading}"`, keysOf(bindings)]),
    'EXIT STATUS': terms(EXIT_STATUS),
    'SEE ALSO': '\\fBgit\\fR(1), \\fBgit\\-notes\\fR(1), \\fBgithooks\\fR(5)',
  };
  return [
    `.TH GIT\\-SOMATIZE 1 "" "git\\-somatize ${version}" "Git Manual"`,
    // Neither hyphenated nor justified, so that a flag is never broken.
    ['.nh', '.ad l'],
    Object.entries(sections).map(([heading, lines]) => [`.SH "${heading}"`, lines]),
    '',
  ]
    .flat(Infinity)
    .join('\n');
}
