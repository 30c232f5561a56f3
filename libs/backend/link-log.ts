import type { Log } from "../ports/log.ts";

const MAX_WARNINGS = 16;

/** Tells what happens to the link with a server: each thing once, and never with a secret in it. */
export class LinkLog {
  readonly #log: Log;
  readonly #server: string;
  readonly #secrets: readonly string[];
  /** What was said since the link last came up. */
  readonly #said = new Set<string>();

  constructor(log: Log, server: string, secrets: readonly (string | undefined)[]) {
    this.#log = log;
    this.#server = server;
    this.#secrets = secrets.filter((secret): secret is string => Boolean(secret));
  }

  up(address: string): void {
    this.#said.clear();
    this.#log.info({ address }, `Connected to ${this.#server}`);
  }

  down(address: string, cause: unknown): void {
    this.warn({ address, reason: this.reasonOf(cause) }, `Waiting for ${this.#server}`);
  }

  warn(fields: object, message: string): void {
    const line = message + JSON.stringify(fields);
    if (this.#said.has(line) || this.#said.size >= MAX_WARNINGS) return;
    this.#said.add(line);
    this.#log.warn(fields, message);
  }

  /** A client's error can hold the command that failed, password and all, so only its text is passed on. */
  reasonOf(cause: unknown): string {
    const { message, code } = Object(cause);
    const text = String(message || code || cause);
    return this.#secrets.reduce((reason, secret) => reason.replaceAll(secret, "***"), text);
  }
}
