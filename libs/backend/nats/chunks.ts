import { MAX_MESSAGE_BYTES } from "../../ports/bus.ts";

/** Beyond this, the oldest unfinished message is dropped. Its sender has most likely died. */
const MAX_UNFINISHED_BYTES = 2 * MAX_MESSAGE_BYTES;

export interface Chunk {
  /** `ID OFFSET TOTAL`, where the id is the message's own. */
  readonly label: string;
  readonly bytes: Uint8Array;
}

export function* cut(message: Uint8Array, id: string, chunkBytes: number): Iterable<Chunk> {
  for (let offset = 0; offset < message.length; offset += chunkBytes) {
    const bytes = message.subarray(offset, offset + chunkBytes);
    yield { label: `${id} ${offset} ${message.length}`, bytes };
  }
}

/** Puts chunks together again. A message that misses one is dropped whole. */
export class Joiner {
  readonly #unfinished = new Map<string, { readonly message: Uint8Array; filled: number }>();
  #unfinishedBytes = 0;

  /** Gives the message that this chunk completes, if it does. */
  add({ label, bytes }: Chunk): Uint8Array | undefined {
    const [id, offsetText, totalText] = label.split(" ");
    if (offsetText === "0") this.#start(id, Number(totalText));
    const joined = this.#unfinished.get(id);
    if (!joined) return undefined;
    const { message, filled } = joined;
    const fits = Number(offsetText) === filled && filled + bytes.length <= message.length;
    if (fits) {
      message.set(bytes, filled);
      joined.filled += bytes.length;
      if (joined.filled < message.length) return undefined;
    }
    this.#forget(id);
    return fits ? message : undefined;
  }

  #start(id: string, total: number): void {
    this.#forget(id);
    if (!Number.isInteger(total) || total <= 0 || total > MAX_MESSAGE_BYTES) return;
    for (const oldest of this.#unfinished.keys()) {
      if (this.#unfinishedBytes + total <= MAX_UNFINISHED_BYTES) break;
      this.#forget(oldest);
    }
    this.#unfinished.set(id, { message: new Uint8Array(total), filled: 0 });
    this.#unfinishedBytes += total;
  }

  #forget(id: string): void {
    this.#unfinishedBytes -= this.#unfinished.get(id)?.message.length ?? 0;
    this.#unfinished.delete(id);
  }
}
