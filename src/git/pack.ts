import { deflateSync } from 'node:zlib';

export type ObjectFormat = 'sha1' | 'sha256';

const TYPE_CODES = { commit: 1, tree: 2, blob: 3 } as const;

export interface NewObject {
  type: keyof typeof TYPE_CODES;
  id: string;
  bytes: Uint8Array;
}

function packed({ type, bytes }: NewObject): Uint8Array[] {
  const header = [(TYPE_CODES[type] << 4) | (bytes.length & 15)];
  for (let rest = bytes.length >>> 4; rest > 0; rest >>>= 7) {
    header[header.length - 1]! |= 128;
    header.push(rest & 127);
  }
  // Git compresses each object again as it stores it.
  const chunkSize = bytes.length + (bytes.length >> 6) + 64;
  return [Uint8Array.from(header), deflateSync(bytes, { level: 0, chunkSize, memLevel: 4 })];
}

/** Git objects gathered into a pack, so that one git process stores any number of them. */
export class Pack {
  // Loaded here, since reading does not need it.
  private readonly crypto = process.getBuiltinModule('node:crypto');
  readonly objects = new Map<string, NewObject>();

  constructor(private readonly format: ObjectFormat) {}

  /** Gives the object's id. */
  add(type: NewObject['type'], content: string | Uint8Array): string {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const id = this.crypto.createHash(this.format).update(`${type} ${bytes.length}\0`).update(bytes).digest('hex');
    this.objects.set(id, { type, id, bytes });
    return id;
  }

  /** `entries` maps names to ids; a name that ends in a slash is a folder, which is also how git sorts it. */
  addTree(entries: Map<string, string>): string {
    const rows = [...entries.keys()].sort().flatMap((name) => {
      const entry = name.endsWith('/') ? `40000 ${name.slice(0, -1)}\0` : `100644 ${name}\0`;
      return [Buffer.from(entry), Buffer.from(entries.get(name)!, 'hex')];
    });
    return this.add('tree', Buffer.concat(rows));
  }

  /** `person` is `Name <email>`, and `at` is in milliseconds. */
  addCommit(tree: string, parents: string[], person: string, at: number, message: string): string {
    const signature = `${person} ${Math.max(0, Math.floor(at / 1000))} +0000`;
    const lineage = parents.map((parent) => `parent ${parent}\n`).join('');
    return this.add('commit', `tree ${tree}\n${lineage}author ${signature}\ncommitter ${signature}\n\n${message}`);
  }

  /** In pieces, since the whole may be more than one buffer holds. */
  bytes(objects = [...this.objects.values()]): Uint8Array[] {
    const header = Buffer.from('PACK\0\0\0\x02\0\0\0\0', 'latin1');
    header.writeUInt32BE(objects.length, 8);
    const parts = [header, ...objects.flatMap(packed)];
    return [...parts, parts.reduce((hash, part) => hash.update(part), this.crypto.createHash(this.format)).digest()];
  }
}
