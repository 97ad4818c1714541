// Each way to call a verb. A call takes the verb, its arguments, and then its flags.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { open } from '../../dist/lib/index.js';

export function commandLine(verb, positional = {}, { command, ...flags } = {}) {
  const named = Object.entries(flags).flatMap(([key, value]) =>
    value === true ? `--${key}` : [value].flat().map((each) => `--${key}=${each}`),
  );
  return [verb, ...Object.values(positional).flat(), ...named, ...(command ? ['--', ...command] : [])];
}

export const FACES = {
  command: async (bench, { cwd = bench.cwd, tree } = {}) => ({
    call: (...call) => bench.somatize([...(tree ? ['--tree', tree] : []), ...commandLine(...call)], { cwd }),
  }),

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

  // Last, since it leaves this process large, which would slow the MCP client in it.
  async library(bench, { cwd = bench.cwd, tree } = {}) {
    const opened = await open({ cwd, env: bench.env, tree });
    await opened.policy();
    return {
      call: (verb, positional, flags) => opened[verb]({ ...positional, ...flags }),
      close: () => opened.close(),
    };
  },
};

/** MCP offers nothing that reads a file or reaches a remote. */
export const WITH_FILES = ['command', 'library'];
