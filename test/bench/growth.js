// How many times more CPU time and memory a command takes on ten times the input, beyond what it takes to start.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeRepository, generate, gitIn } from './generate.js';
import { investigation } from './shapes.js';

const ABOUT_TENFOLD = 15;
/** Below these, in milliseconds and megabytes, a cost is mostly noise. */
const LEAST = { time: 30, memory: 10 };

const linesOf = (count, line) => `${Array.from({ length: count }, (_, n) => line(n)).join('\n')}\n`;

/** The command's CPU time with that of its children, which a busy machine hardly changes, and its own peak memory. */
function costOf(bench, cwd, args) {
  const script = 'git somatize "$@" >/dev/null; status=$?; times; exit $status';
  let stdout;
  const memory = bench.peakOf(
    (env) => ({ stdout } = bench.exec('bash', ['-c', script, 'bash', ...args], { cwd, env })),
  );
  const [user, system] = [...String(stdout).matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(2)
    .map(([, m, s]) => 60 * m + Number(s));
  return { time: 1000 * (user + system), memory };
}

/** A repository for one size of input. */
class Place {
  constructor(bench, size) {
    Object.assign(this, { bench, size, cwd: join(bench.folder, `growth-${size}`) });
    this.git = gitIn(this.cwd, bench.env);
    rmSync(this.cwd, { recursive: true, force: true });
  }

  /** Outside the working tree, so that no run takes it for code. */
  file(name, content) {
    const path = join(this.cwd, '.git', name);
    if (content !== undefined) writeFileSync(path, content);
    return path;
  }

  somatize(...args) {
    this.bench.somatize(args, { cwd: this.cwd });
  }
}

const forgetting = (place, args) => (rmSync(place.file('somatize/cache'), { recursive: true, force: true }), args);

/** Each gives its command, in a repository that has `size` moves. They run in this order. */
const OF_JOURNAL = {
  'first read': (place) => forgetting(place, ['status']),
  verify: () => ['verify'],
  moves: () => ['moves', '--all-lines'],
  'moves --json': () => ['moves', '--json'],
  status: () => ['status', '--all'],
  search: () => ['search', 'treshold', 'short', 'documents'],
  brief: () => ['brief'],
  'draw, SVG': (place) => ['draw', '--all-lines', '-o', place.file('tree.svg')],
  'draw, page': (place) => ['draw', '-o', place.file('tree.html')],
  'export, Markdown': (place) => ['export', '-o', place.file('tree.md')],
  'export, Mermaid': (place) => ['export', '--all-lines', '-o', place.file('tree.mmd')],
  'export, bundle': (place) => ['export', '-o', place.file('tree.json')],
  import(place) {
    place.somatize('export', '-o', place.file('tree.json'));
    return ['import', place.file('tree.json'), '--tree', 'imported'];
  },
  apply(place) {
    const { lines } = investigation(place.bench.shape, place.size, place.bench.seed);
    return [
      'apply',
      place.file(
        'lines',
        linesOf(lines.length, (n) => JSON.stringify(lines[n])),
      ),
      '--tree',
      'applied',
    ];
  },
};

const reporting = (place, facts) => [
  'run',
  'a',
  '--',
  'sh',
  '-c',
  'cat "$0" >>"$SOMATIZE_FACTS"',
  place.file('facts', facts),
];
const losses = (size) => linesOf(size, (step) => JSON.stringify({ fact: 'loss', step, value: 1 / (step + 2) }));
const logging = (place, name, text) => [
  'run',
  'a',
  '--metrics',
  place.file(name),
  '--',
  'cp',
  place.file('log', text),
  place.file(name),
];

function afterRun(place, facts, args) {
  place.somatize(...reporting(place, facts));
  return args;
}

const RECALL = '{"fact":"recall","value":0.31}\n';

/** Each has its smaller size, and gives its command in a repository with no journal. */
const OF_INPUT = {
  facts: [50_000, (place) => reporting(place, losses(place.size))],
  'facts, all of other names': [
    20_000,
    (place) =>
      reporting(
        place,
        linesOf(place.size, (n) => `{"fact":"f${n}","value":1}`),
      ),
  ],
  plot: [50_000, (place) => afterRun(place, losses(place.size), ['plot'])],
  'plot spent': [
    10_000,
    (place) => {
      const forward = (n) => `{"fact":"ran","node":"n${n}","took_us":${n}}\n{"fact":"finished","took_us":${n}}`;
      return afterRun(place, linesOf(place.size, forward), ['plot', 'spent']);
    },
  ],
  'metrics, CSV': [
    20_000,
    (place) => logging(place, 'm.csv', `step,loss,acc\n${linesOf(place.size, (n) => `${n},${1 / (n + 2)},0.5`)}`),
  ],
  'metrics, wide CSV': [
    5000,
    (place) =>
      logging(
        place,
        'm.csv',
        ['c', '']
          .map((head) =>
            linesOf(place.size, (n) => head + n)
              .trim()
              .replaceAll('\n', ','),
          )
          .join('\n'),
      ),
  ],
  'metrics, JSON Lines': [
    20_000,
    (place) =>
      logging(
        place,
        'm.jsonl',
        linesOf(place.size, (step) => JSON.stringify({ step, loss: 1 / (step + 2) })),
      ),
  ],
  'metrics, wide JSON': [
    10_000,
    (place) => logging(place, 'm.json', `{${linesOf(place.size, (n) => `"v${n}":${n},`)}"last":1}`),
  ],
  'metrics, YAML': [
    5000,
    (place) =>
      logging(
        place,
        'm.yaml',
        linesOf(place.size, (n) => `v${n}: ${n}`),
      ),
  ],
  check: [
    1000,
    (place) => {
      place.somatize(...reporting(place, RECALL));
      place.somatize('found', 'low', '--under', 'a', '-m', 'Recall is 0.31.');
      return [
        'check',
        place.file(
          'paper.md',
          linesOf(place.size, (n) => `Recall is 0.31 [[low]], and ${n} were read.\n`),
        ),
      ];
    },
  ],
  'check, one paragraph': [
    1000,
    (place) => [
      'check',
      place.file(
        'paper.md',
        linesOf(place.size, (n) => `Recall *rose* to ${n}, as \`train\` shows.`),
      ),
    ],
  ],
  'claim text': [
    250,
    (place) =>
      afterRun(place, RECALL, [
        'found',
        'low',
        '--under',
        'a',
        '-F',
        place.file(
          'claim',
          linesOf(place.size, () => 'Recall is 0.31 here.'),
        ),
      ]),
  ],
  'probe output': [
    3000,
    (place) => {
      const node = (n) => ({
        node: `n${n}`,
        after: [n - 1, n >> 1].filter((m) => m >= 0 && m < n).map((m) => `n${m}`),
        args: { lr: n },
        fingerprint: n ? 'same' : 'COMMIT',
      });
      const graph = place.file('graph', JSON.stringify(Array.from({ length: place.size }, (_, n) => node(n))));
      place.git(['config', 'somatize.probe', `sed "s/COMMIT/$SOMATIZE_COMMIT/" ${graph}`]);
      return ['diff', 'c1', 'c2'];
    },
  ],
  keep: [
    50_000,
    (place) => [
      'keep',
      place.file(
        'kept',
        linesOf(place.size, (n) => `max_tokens_${n}: ${n}`),
      ),
    ],
  ],
};

/** `prepare` fills a place. All cases share it. */
async function compare(bench, size, prepare, cases) {
  const wanted = Object.entries(cases).filter(([label]) => bench.wants('growth', label));
  if (wanted.length === 0) return;
  const costs = [];
  for (const place of [new Place(bench, size), new Place(bench, 10 * size)]) {
    await prepare(place);
    const start = costOf(bench, place.cwd, ['status', '--tree', 'empty']);
    const beyond = (cost, what) => Math.max(LEAST[what], cost[what] - start[what]);
    costs.push(
      wanted.map(([, command]) => {
        const cost = costOf(bench, place.cwd, command(place));
        return { time: beyond(cost, 'time'), memory: beyond(cost, 'memory') };
      }),
    );
    rmSync(place.cwd, { recursive: true, force: true, maxRetries: 3 });
  }
  for (const [index, [label]] of wanted.entries()) {
    const [small, large] = costs.map((each) => each[index]);
    for (const what of ['time', 'memory'])
      bench.record('growth', `${label}: ${what}`, large[what] / small[what], '×', ABOUT_TENFOLD);
  }
}

export async function run(bench) {
  if (bench.large) return;
  const journal = async (place) => {
    await generate(place.cwd, bench.shape, place.size, bench.env, bench.seed);
    place.somatize('status');
  };
  await compare(bench, 3 * bench.size, journal, OF_JOURNAL);
  // These do not depend on the journal's shape.
  for (const [label, [size, command]] of bench.shape === 'wide' ? Object.entries(OF_INPUT) : [])
    await compare(bench, size, ({ cwd }) => codeRepository(cwd, bench.env), { [label]: command });
}
