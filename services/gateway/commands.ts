import { type Command, type Rejection, reject } from "../../libs/protocol/commands.ts";
import type { Outcome } from "../../libs/protocol/socket-messages.ts";
import type { WorldContent } from "../../libs/sim/content.ts";
import { parseCommand } from "../../libs/world/commands.ts";
import { InputError } from "../../libs/world/problems.ts";
import type { Context } from "./context.ts";

export const MAX_KEY_CHARACTERS = 255;
const MAX_REASON_CHARACTERS = 1000;

export function validate(raw: unknown, world: WorldContent, zone: string): Command | Rejection {
  try {
    return parseCommand(raw, world, zone);
  } catch (error) {
    if (error instanceof InputError) return reject("invalid", error.message.slice(0, MAX_REASON_CHARACTERS));
    throw error;
  }
}

/** Sends one caller's commands by way of the registrars, up to a limit of those that wait for an answer. */
export class Commander {
  readonly #context: Context;
  #waiting = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  async send(raw: unknown, zone: string, key?: string): Promise<Outcome> {
    const { router, limits } = this.#context;
    const command = validate(raw, router.content, zone);
    if ("ok" in command) return command;
    if (this.#waiting >= limits.waitingCommands) {
      return reject("busy", `${this.#waiting} commands are waiting for an answer`);
    }
    this.#waiting++;
    try {
      return await router.command(command, key);
    } catch {
      const reason =
        "the world did not answer in time, and may yet apply it. A repeat is safe with the same key";
      return { ok: false, code: "unknown", reason };
    } finally {
      this.#waiting--;
    }
  }
}
