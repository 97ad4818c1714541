import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { open } from '../../dist/lib/index.js';
import { casesFor } from './cases.js';

function commandLine(verb, positional = {}, { command, ...flags } = {}) {
  const named = Object.entries(flags).flatMap(([key, value]) =>
    value === true ? `--${key}` : [value].flat().map((each) => `--${key}=${each}`),
  );
  return [verb, ...Object.values(positional).flat(), ...named, ...(command ? ['--', ...command] : [])];
}

const FACES = {
  command: async (bench) => ({ call: (...call) => bench.somatize(commandLine(...call)) }),

  async library({ cwd, env }) {
    const tree = await open({ cwd, env });
    await tree.head();
    return { call: (verb, positional, flags) => tree[verb]({ ...positional, ...flags }), close: () => tree.close() };
  },

  async MCP({ cwd, env }) {
    const client = new Client({ name: 'bench', version: '1' });
    await client.connect(new StdioClientTransport({ command: 'git', args: ['somatize', 'mcp'], cwd, env }));
    const call = async (name, positional, flags) => {
      const { isError, content } = await client.callTool({ name, arguments: { ...positional, ...flags } });
      if (isError) throw new Error(content[0].text);
    };
    await call('status');
    return { call, offers: (await client.listTools()).tools.map(({ name }) => name), close: () => client.close() };
  },
};

export async function run(bench) {
  let count = 0;
  for (const [face, connect] of Object.entries(FACES)) {
    const { call, offers, close } = await connect(bench);
    for (const { verb, label = verb, input, before, unseen, target, writes, slow, only = face } of casesFor(bench)) {
      if (only !== face || (offers && !offers.includes(verb))) continue;
      // In process, a write is held to git's own.
      const against = face === 'command' ? { target } : writes ? { unit: 'notes', target: 2 } : {};
      await bench.time(face, label, () => call(verb, ...input(count)), {
        ...against,
        // One turn of the scheduler is as long as a write in process, so their median needs more of them.
        runs: slow && bench.large ? 3 : bench.runs * (against.unit === 'notes' ? 3 : 1),
        async before() {
          count++;
          if (!before) return;
          bench.somatize(commandLine(...before(count)));
          if (close && !unseen) await call('show', { name: bench.names.found[0] });
        },
      });
    }
    await close?.();
    bench.reset();
  }
}
