import type { Place } from './process.js';
import { IDS_AS_GIVEN } from './refs.js';
import { readLine, type ReplyReader, Resident } from './resident.js';

export interface ObjectInfo {
  id: string;
  type: string;
  size: number;
}

export interface GitObject extends ObjectInfo {
  bytes: Buffer;
}

/** Undefined for `<name> missing` and `<name> ambiguous`. */
function infoIn(header: string): ObjectInfo | undefined {
  const found = /^(\w+) (blob|tree|commit|tag) (\d+)$/.exec(header);
  return found ? { id: found[1]!, type: found[2]!, size: Number(found[3]) } : undefined;
}

/** Reads one reply of `git cat-file --batch`. */
export const readObject: ReplyReader<GitObject | undefined> = (output) => {
  const line = readLine(output);
  if ('needed' in line) return line;
  const info = infoIn(line.reply);
  if (!info) return { reply: undefined, used: line.used };
  const end = line.used + info.size;
  if (output.length <= end) return { needed: end + 1 };
  return {
    reply: { id: info.id, type: info.type, size: info.size, bytes: output.subarray(line.used, end) },
    used: end + 1,
  };
};

/** Resolves names and reads objects through one process. A name goes in as data, so it can never be an option. */
export class Objects {
  private readonly git: Resident;

  constructor(place: Place) {
    const args = ['--no-replace-objects', ...IDS_AS_GIVEN, 'cat-file', '--batch-command'];
    this.git = new Resident(place, args);
    this.git.start();
  }

  /** Refs are read afresh on every call. */
  async info(name: string): Promise<ObjectInfo | undefined> {
    return /[\0\r\n]/.test(name) ? undefined : infoIn(await this.git.ask(`info ${name}\n`, readLine));
  }

  async idOf(name: string): Promise<string | undefined> {
    return (await this.info(name))?.id;
  }

  async read(name: string): Promise<GitObject | undefined> {
    return /[\0\r\n]/.test(name) ? undefined : this.git.ask(`contents ${name}\n`, readObject);
  }

  close(): void {
    this.git.close();
  }
}
