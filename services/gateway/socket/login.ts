import { reject, type UnitCommand } from "../../../libs/protocol/commands.ts";
import type { Input, Receipt } from "../../../libs/protocol/messages.ts";
import type { Outcome } from "../../../libs/protocol/socket-messages.ts";
import type { Limits } from "../limits.ts";

const HEARTBEAT_MS = 2000;
/** Added to the grace period in each heartbeat, so that a late one takes no player out of the world. */
const HEARTBEAT_SLACK_MS = 3 * HEARTBEAT_MS;
const FIRST_RESEND_MS = 150;
const LONGEST_RESEND_MS = 1000;

const UNHEARD: Outcome = { ok: false, code: "unknown", reason: "the verdict was lost" };

interface Waiting {
  readonly number: number;
  readonly command: UnitCommand;
  readonly done?: (outcome: Outcome) => void;
}

/**
 * One session of a player: its inputs, numbered and resent until they have a receipt. Its heartbeat is an
 * order to remove the unit later, which it keeps putting off, so the grace period outlasts this gateway.
 */
export class Login {
  session: number;
  /** Until the unit has taken the first heartbeat, nothing else is sent, and the session may still rise. */
  isAccepted = false;
  /** From a change of generation until the next receipt, the unit may lack inputs that it had taken. */
  isInDoubt = false;
  readonly #unit: number;
  readonly #limits: Limits;
  readonly #waiting: Waiting[] = [];
  #lastNumber = 0;
  #sentNumber = 0;
  #sentTo = -1;
  #heartbeatAtMs = 0;
  #resendAtMs = 0;
  #patienceMs = FIRST_RESEND_MS;

  constructor(unit: number, session: number, limits: Limits) {
    this.#unit = unit;
    this.session = session;
    this.#limits = limits;
    this.#beat();
  }

  submit(command: UnitCommand, done?: Waiting["done"]): void {
    if (this.#waiting.length < this.#limits.waitingInputs)
      this.#waiting.push({ number: ++this.#lastNumber, command, done });
    else done?.(reject("busy", "the unit's region has yet to take earlier inputs"));
  }

  /** The inputs to send to the unit's region now. */
  due(region: number, nowMs: number): Input[] {
    if (this.#waiting.length === 0) {
      if (nowMs < this.#heartbeatAtMs) return [];
      this.#beat();
    }
    const isFresh = this.#waiting[0].number > this.#sentNumber;
    if (isFresh || region !== this.#sentTo || nowMs >= this.#resendAtMs) {
      this.#patienceMs =
        isFresh || region !== this.#sentTo
          ? FIRST_RESEND_MS
          : Math.min(2 * this.#patienceMs, LONGEST_RESEND_MS);
      this.#resendAtMs = nowMs + this.#patienceMs;
      this.#sentNumber = 0;
      this.#sentTo = region;
    }
    const inputs = this.#waiting
      .filter(({ number }) => number > this.#sentNumber && (this.isAccepted || number === 1))
      .map(({ number, command }) => ({ session: this.session, number, command }));
    this.#sentNumber = inputs.at(-1)?.number ?? this.#sentNumber;
    this.#heartbeatAtMs = nowMs + HEARTBEAT_MS;
    return inputs;
  }

  /** False if a later login has taken the unit. */
  receive({ session, number, answer }: Receipt, nowMs: number): boolean {
    const expected = session === this.session ? number + 1 : 1;
    const hasGap = this.isInDoubt && this.#waiting[0]?.number > expected;
    this.isInDoubt = false;
    if (session > this.session) {
      if (this.isAccepted) return false;
      // The other login is the earlier one, and its gateway's reading of the time was ahead.
      this.session = session + 1;
      this.#sentNumber = 0;
    } else if (hasGap) {
      this.#startOver();
    } else if (session === this.session) {
      this.isAccepted = true;
      while (this.#waiting.length > 0 && this.#waiting[0].number <= number) {
        const input = this.#waiting.shift();
        input?.done?.((input.number === number && answer) || UNHEARD);
        this.#resendAtMs = nowMs + FIRST_RESEND_MS;
      }
    }
    return true;
  }

  /** The world has a new generation. Its next receipt says which of the waiting inputs the unit has. */
  doubt(): void {
    this.isInDoubt = true;
    this.#heartbeatAtMs = this.#resendAtMs = 0;
  }

  /** The unit was wiped or rewound, so it has none of the waiting inputs, and would never get to them. */
  #startOver(): void {
    const waiting = this.#waiting.splice(0);
    this.session++;
    this.#lastNumber = this.#sentNumber = 0;
    this.#beat();
    for (const { command, done } of waiting) this.submit(command, done);
  }

  /** Answers whatever is still waiting. */
  abandon(): void {
    for (const { done } of this.#waiting.splice(0)) done?.(UNHEARD);
  }

  #beat(): void {
    this.submit({ do: "remove", unit: this.#unit, afterMs: this.#limits.graceMs + HEARTBEAT_SLACK_MS });
  }
}
