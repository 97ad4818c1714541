import { SEPARATOR } from '../../drawing/words.js';
import { Refusal } from '../../format/refusal.js';
import { firstLine, shortId } from '../../format/text.js';
import type { LastCommit } from '../../git/last-commit.js';
import { agendaOf } from '../../reasoning/agenda.js';
import { commitsOf, movesCiting } from '../../reasoning/citing.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { policyOf } from '../../reasoning/policy.js';
import { freeName } from '../../verbs/support/making.js';
import type { Session } from '../../verbs/support/session.js';
import { paintFor } from '../output.js';
import { type Purpose, recordAttempt } from './attempt.js';
import { type Choice, Dialogue } from './dialogue.js';
import { openTerminal } from './presence.js';

const MOST_CHOICES = 6;
const WAIT_SECONDS = 15;

type Pick = { cite: string } | { under: string[]; question?: string };

/** Gives the newest of what is open that holds every word typed, then a new question. */
function choicesIn(tree: Investigation): (typed: string) => Choice<Pick>[] {
  const { open_hypotheses, open_questions, no_finding } = agendaOf(tree);
  const uncited = no_finding.filter((attempt) => commitsOf(tree, attempt).length === 0);
  const open = [...open_hypotheses, ...open_questions, ...uncited].sort((a, b) => b - a);
  return (typed) => {
    const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
    const choices: Choice<Pick>[] = [];
    for (const move of open) {
      const [name, kind, prose] = [tree.nameOf(move), tree.kindOf(move), tree.proseOf(move)];
      const searched = `${name} ${kind} ${prose}`.toLowerCase();
      if (!words.every((word) => searched.includes(word))) continue;
      const value = kind === 'attempt' ? { cite: tree.idOf(move) } : { under: [tree.idOf(move)] };
      if (choices.push({ label: [name, kind, prose].join(SEPARATOR), value }) === MOST_CHOICES) break;
    }
    const question = typed.trim();
    return [...choices, { label: `a new question${question ? `: ${question}` : '…'}`, value: { under: [], question } }];
  };
}

/** Asks until the attempt is recorded, or the person gives up. A refused answer is offered again to be mended. */
async function converse(session: Session, dialogue: Dialogue, tree: Investigation, { commit, message }: LastCommit) {
  const line = async (title: string, typed: string) =>
    (await dialogue.ask({ title, typed, keys: 'Enter accepts · Ctrl-U clears · Esc skips' }))?.typed.trim();
  const keys = 'type to filter or to ask · ↑↓ Enter picks · Esc skips';
  const pick = (await dialogue.ask({ title: 'What was this commit for?', keys, choices: choicesIn(tree) }))?.picked;
  if (!pick || 'cite' in pick) return pick && recordAttempt(session, commit, { ...pick, under: [] });
  let [subject = '', ...body] = message.split('\n');
  let name: string | undefined = freeName(tree, subject, 'attempt');
  for (let [problem, isInText] = ['', false]; ;) {
    if (pick.question === '' || (pick.question && isInText)) {
      pick.question = await line(`${problem}What is the question?`, pick.question);
      if (!pick.question) return undefined;
    }
    name = await line(`${problem}Name the attempt`, name);
    const text = name === undefined ? undefined : await line('What was tried?', subject);
    if (name === undefined || text === undefined) return undefined;
    const purpose: Purpose = { ...pick, name: name || undefined, message: [(subject = text), ...body].join('\n') };
    try {
      return await recordAttempt(session, commit, purpose);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = `${firstLine(error.message, 200)}. `;
      isInText = ['credential', 'too-large'].includes(error.code);
      // The rest of the commit's message cannot be edited here.
      if (isInText) body = [];
    }
  }
}

export async function askAbout(session: Session, last: LastCommit): Promise<void> {
  const { config } = session.repo;
  const tree = await session.read();
  if (policyOf(tree).state !== 'active' || movesCiting(tree, last.commit).length > 0) return;
  const terminal = openTerminal();
  if (terminal === undefined) return;
  const seconds = Number(config.get('somatize.prompttimeout'));
  const dialogue = new Dialogue(
    terminal,
    paintFor(config),
    1000 * Math.min(seconds > 0 ? seconds : WAIT_SECONDS, 86_400),
  );
  await converse(session, dialogue, tree, last).finally(() => dialogue.close());
  if (!dialogue.timedOut) return;
  session.notice(
    `somatize: no answer. Later: git somatize tried --cites ${shortId(last.commit)}. Never ask: git config somatize.prompt false`,
  );
}
