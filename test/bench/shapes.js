// Generated investigations, as the lines that `apply` takes. Each shape gives the same lines for the same seed.

export const COMMITS = 200;

const WORDS =
  `recall precision latency threshold encoder decoder batch cache index shard window dropout schedule warmup tokens
  gradient sampler baseline memory throughput overfits improves degrades short long documents queries noisy labels sparse
  dense attention pooling margin calibration drift outliers augmentation pruning quantised embedding retrieval ranking`.split(
    /\s+/,
  );

export function seeded(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

/** Collects lines, and remembers the names of each kind. */
class Builder {
  lines = [];
  names = { ask: [], suppose: [], tried: [], found: [], decide: [] };
  count = 0;

  constructor(random) {
    this.random = random;
  }

  add(verb, fields = {}) {
    const word = () => WORDS[this.random(WORDS.length)];
    const name = `${word()}-${this.count++}`;
    const message = `${Array.from({ length: 6 + this.random(16) }, word).join(' ')}.`;
    const cites = verb === 'tried' ? { cites: [`c${1 + this.random(COMMITS)}`] } : {};
    this.lines.push({ verb, name, message, ...cites, ...fields });
    this.names[verb].push(name);
    return name;
  }

  /** One of the last `among` names of a kind. */
  any(verb, among = Infinity) {
    const names = this.names[verb];
    return names[names.length - 1 - this.random(Math.min(among, names.length))];
  }

  verdictOn(hypothesis) {
    return { [this.random(2) ? 'validates' : 'refutes']: [hypothesis] };
  }
}

/** Each adds a few moves. */
export const SHAPES = {
  wide(b) {
    const hypothesis = b.add('suppose', { under: [b.random(20) ? b.any('ask') : b.add('ask')] });
    for (let attempts = 1 + b.random(3); attempts > 0; attempts--) {
      const attempt = b.add('tried', { under: [hypothesis] });
      if (b.random(5)) b.add('found', { under: [attempt], ...b.verdictOn(hypothesis) });
    }
    if (!b.random(12)) b.add('decide', { course: 'abandon', about: [hypothesis], 'based-on': [b.any('tried', 1)] });
  },

  /** The generator gives each of its attempts a trial. */
  measured: (b) => SHAPES.wide(b),

  deep(b) {
    const hypothesis = b.add('suppose', { under: [b.any('found', 1) ?? b.any('ask')] });
    b.add('found', { under: [b.add('tried', { under: [hypothesis] })], ...b.verdictOn(hypothesis) });
  },

  diamonds(b) {
    const hypothesis = b.add('suppose', { under: [b.any('ask')] });
    const top = b.any('tried', 30) ?? hypothesis;
    const sides = [b.add('tried', { under: [top, hypothesis] }), b.add('tried', { under: [top] })];
    const both = b.add('tried', { under: sides });
    b.lines.push({ verb: 'combines', from: both, to: sides });
    if (top !== hypothesis) b.lines.push({ verb: 'hang', child: top, under: [b.add('ask')] });
    b.add('found', { under: [both], ...b.verdictOn(b.any('suppose', 10)), about: [b.any('tried', 60)] });
  },

  scoped(b) {
    const hypothesis = b.add('suppose', {
      under: [b.random(10) ? b.any('ask') : b.add('ask', { under: [b.any('ask')] })],
    });
    for (const verb of ['validates', 'refutes']) {
      const earlier = b.any('tried');
      const attempt = b.add('tried', { under: earlier && !b.random(3) ? [hypothesis, earlier] : [hypothesis] });
      b.add('found', { under: [attempt], [verb]: [b.any('suppose', 50)], about: [attempt, b.any('tried')] });
    }
    const course = ['abandon', 'pursue', 'superseded'][b.random(3)];
    b.add('decide', { course, about: [b.any('suppose'), b.any('tried')], 'based-on': [b.any('found', 20)] });
  },
};

export function investigation(shape, moves, seed = 1) {
  const builder = new Builder(seeded(seed));
  builder.add('ask');
  while (builder.count < moves) SHAPES[shape](builder);
  builder.lines.push({ verb: 'verdict', verdict: 'invalid', rev: `c${COMMITS / 2}`, message: 'The split leaked.' });
  return builder;
}
