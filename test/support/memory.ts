import { Draft } from '../../src/journal/draft.js';
import { Investigation } from '../../src/reasoning/investigation.js';

export const commitId = (n) => n.toString(16).padStart(40, 'c');

/** An investigation written in memory, by name, with no git. A refused event is undone, and gives its code. */
export class Memory {
  tree = new Investigation();
  draft = new Draft(this.tree, 'Author A <a@example.org>', 1_700_000_000_000);

  id(name) {
    return this.tree.idOf(this.tree.named(name)[0]);
  }

  add(event) {
    const before = this.tree.log.length;
    try {
      this.draft.add(event);
    } catch (error) {
      if (!error.code) throw error;
      this.tree.rewind(before);
      return error.code;
    }
  }

  move(kind, name, { under = [], scope = [], ...more } = {}) {
    const payload = {
      kind,
      name,
      under: under.map((each) => this.id(each)),
      scope: scope.map((each) => this.id(each)),
      ...more,
    };
    return this.add({ kind: 'move', payload, body: { text: `About ${name}.` } });
  }

  hang(child, parent) {
    return this.add({ kind: 'hang', ref: this.id(child), payload: { under: this.id(parent) } });
  }

  says(from, says, to, { scope = [], partly = false } = {}) {
    return this.add({
      kind: 'says',
      ref: this.id(from),
      payload: { says, to: this.id(to), partly, scope: scope.map((each) => this.id(each)) },
    });
  }

  retract(from, says, to) {
    return this.add({ kind: 'retract', ref: this.id(from), payload: { says, to: this.id(to) } });
  }

  verdict(commit, verdict) {
    return this.add({ kind: 'verdict', ref: commitId(commit), payload: { verdict } });
  }

  /** Gives the trial's id. */
  trial(attempt, commit, state = 'done', more = {}) {
    this.add({
      kind: 'trial',
      ref: this.id(attempt),
      payload: { commit: commitId(commit), ...more },
      body: { text: '' },
    });
    const id = this.tree.head;
    this.add({ kind: 'outcome', ref: id, payload: { state, agrees: 'repeats' in more } });
    return id;
  }
}
