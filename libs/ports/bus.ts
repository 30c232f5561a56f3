/** The largest message that a bus carries. */
export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/**
 * Messages between the processes of one world. Any message may be dropped, repeated or late, but never cut.
 * A subject is words joined by dots. There are no wildcards. A process hears what it publishes itself, later.
 */
export interface Bus {
  readonly connected: boolean;
  /** Never throws or waits. While the server is away or frozen, messages are dropped, not piled up. */
  publish(subject: string, message: Uint8Array): void;
  /** Nobody changes a message's bytes, so a listener may keep them. Returns a function that ends it. */
  subscribe(subject: string, listener: (message: Uint8Array) => void): () => void;
  /** Sends what is still buffered, within a second, and disconnects. */
  close(): Promise<void>;
}
