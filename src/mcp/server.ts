import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { type Paint, PLAIN, quoting } from '../drawing/paint.js';
import { messageOf, Refusal } from '../format/refusal.js';
import { firstLine, harmless } from '../format/text.js';
import { VERSION } from '../journal/build.js';
import { Queue } from '../journal/queue.js';
import { loadVerb } from '../verbs/registry.js';
import { Session, type SessionOptions } from '../verbs/support/session.js';
import { tell, textOf } from '../verbs/support/verb.js';
import { paged } from './paging.js';
import { onlyReads, TOOL_NAMES, toolFor, WITHHELD } from './tools.js';

const INSTRUCTIONS = `This repository keeps the reasoning of its investigations: questions, hypotheses, attempts, findings and decisions.
Call brief before you start, and search before you try anything: it may have been tried and abandoned.
Record as you go, failures too: ask, suppose, tried, found, decide. Moves are referred to by name.
To measure something, use "git somatize run NAME -- COMMAND" in a shell; a finding under it is then checked against its values.`;

const ATTRIBUTED: Paint = { ...PLAIN, quote: quoting(160) };

/** Lists are cut here, and the pages of what is left are turned. */
const MOST_LISTED = 200;

/** A session, the notices of the call in hand, and the last reply, whose further pages need not be made again. */
interface Conversation {
  session: Session;
  notices: string[];
  last?: { call: string; text: string };
}

async function answer(conversation: Conversation, name: string, given: Record<string, unknown>): Promise<string> {
  const { session, notices, last } = conversation;
  const verb = TOOL_NAMES.includes(name) ? await loadVerb(name) : undefined;
  if (!verb)
    throw new Refusal(
      'unknown-command',
      `there is no tool ${firstLine(name)}`,
      `The tools are: ${TOOL_NAMES.join(', ')}.`,
    );
  const withheld = WITHHELD.find((key) => given[key]);
  if (withheld)
    throw new Refusal('bad-input', `"${withheld}" is not offered here`, 'Leave it out, and mend what was refused.');
  const { page: asked, ...input } = given;
  const page = asked ?? 1;
  if (!onlyReads(verb) && page !== 1) throw new Refusal('bad-input', `${name} has no pages`, 'Leave page out.');
  const call = JSON.stringify([name, input, onlyReads(verb) && (await session.reader.tip())]);
  if (page !== 1 && last?.call === call) return paged(last.text, page, true);
  const { output } = await tell(session, name, verb, input, ATTRIBUTED, MOST_LISTED);
  const text = [...notices.map(harmless), textOf(output)].join('\n');
  conversation.last = { call, text };
  return paged(text, page, onlyReads(verb));
}

function refused(error: unknown): CallToolResult {
  const text =
    error instanceof Refusal
      ? `Refused (${error.code}): ${error.message}\nFix: ${error.hint}`
      : `Failed: ${messageOf(error)}`;
  return { isError: true, content: [{ type: 'text', text: harmless(text) }] };
}

/** Serves the tools on standard input and output, until the client closes them. */
export async function serve(options: Pick<SessionOptions, 'as' | 'tree'>): Promise<void> {
  const notices: string[] = [];
  // A fresh clone takes its journal from the remote now. From here on, no connection is opened.
  const first = await Session.open(options);
  await first.reader.tip().finally(() => first.close());
  const onNotice = (notice: string) => notices.push(notice);
  const session = await Session.open({ ...options, offline: true, alwaysChecked: true, onNotice });
  await session.author();
  const server = new Server(
    { name: 'git-somatize', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await Promise.all(TOOL_NAMES.map(async (name) => toolFor(name, (await loadVerb(name))!))),
  }));
  // One call at a time, so that each notice goes to the call that caused it.
  const calls = new Queue();
  const conversation = { session, notices };
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    calls.run(() => {
      notices.length = 0;
      return answer(conversation, params.name, params.arguments ?? {}).then(
        (text): CallToolResult => ({ content: [{ type: 'text', text }] }),
        refused,
      );
    }),
  );
  const closed = new Promise((resolve) => {
    process.stdin.once('close', resolve).once('end', resolve);
    process.stdout.on('error', resolve);
  });
  await server.connect(new StdioServerTransport());
  await closed;
  // Requests that came just before the end are still answered.
  await new Promise(setImmediate);
  await calls.run(() => session.close());
  await new Promise((resolve) => process.stdout.write('', resolve));
}
