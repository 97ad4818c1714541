import { type Inflate as Engine, inflateSync } from 'node:zlib';

/** Far more than any object of a journal. */
const MOST_INFLATED = 64 * 1024 * 1024;

/**
 * The part of pako that isomorphic-git reads a pack with, which the bundle replaces with this. Pako sets up 100 KB of
 * tables and buffers for each object, and a journal has three small objects a write.
 */
class Inflate {
  readonly chunks: Uint8Array[] = [];
  readonly strm = { avail_in: 0 };
  onData?: (chunk: Uint8Array) => void;
  result?: Uint8Array;

  /** `rest` is all of the pack from an object's first compressed byte. */
  push(rest: Uint8Array): boolean {
    const options = { info: true, chunkSize: 2048, maxOutputLength: MOST_INFLATED };
    const { buffer, engine } = inflateSync(rest, options) as unknown as { buffer: Buffer; engine: Engine };
    this.strm.avail_in = rest.length - engine.bytesWritten;
    this.onData?.((this.result = buffer));
    return true;
  }
}

export default { Inflate };
