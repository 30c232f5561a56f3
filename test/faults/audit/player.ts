import type { Bus } from "../../../libs/ports/bus.ts";
import type { UnitCommand } from "../../../libs/protocol/commands.ts";
import { idOf } from "../../../libs/protocol/ids.ts";
import { encodeMessage, type Input, type Receipt, subjects } from "../../../libs/protocol/messages.ts";
import type { Router } from "../../../libs/routing/router.ts";
import type { Dice } from "../../support/dice.ts";
import type { Audit } from "./audit.ts";

const MAX_UNANSWERED = 8;
/** With no receipt for this long, the frame that said where its unit went may have been lost. */
const LOST_MS = 5000;

export interface Gateway {
  readonly router: Router;
  readonly bus: Bus;
}

/** A player's connection: it numbers inputs, and sends them to the unit's region until they have a receipt. */
export class Player {
  private readonly name: string;
  private readonly audit: Audit;
  private readonly dice: Dice;
  private login: { gateway: Gateway; generation: string | null; end: () => void } | null = null;
  private session = 0;
  private number = 0;
  private unanswered: (Input & { readonly fromMs: number })[] = [];

  constructor(name: string, audit: Audit, dice: Dice) {
    this.name = name;
    this.audit = audit;
    this.dice = dice;
  }

  get gateway(): Gateway | undefined {
    return this.login?.gateway;
  }

  get isAnswered(): boolean {
    return this.unanswered.length === 0;
  }

  /** Walks, or hurts itself by an amount that the checks can count. */
  act(): void {
    if (this.unanswered.length >= MAX_UNANSWERED || !this.login) return;
    const { dice, name: unit, session } = this;
    const command: UnitCommand = dice.chance(0.3)
      ? { do: "move", unit, to: [dice.between(4, 28), dice.between(8, 19)] }
      : { do: "damage", unit, amount: dice.between(1, 1000) };
    this.unanswered.push({
      session,
      number: ++this.number,
      command,
      fromMs: this.audit.history.clock.nowMs(),
    });
  }

  /** Another gateway or generation means a new login. */
  send(gateway: Gateway): void {
    const { generation, replyTo } = gateway.router;
    if (gateway !== this.login?.gateway || generation !== this.login.generation) this.logIn(gateway);
    const region = generation && this.audit.spectator.regionOf(generation, this.name);
    if (!generation || !region || this.isAnswered) return;
    const { history, spectator } = this.audit;
    if (history.clock.nowMs() > this.unanswered[0].fromMs + LOST_MS) spectator.catchUp(generation);
    const inputs = this.unanswered.map(({ session, number, command }) => ({ session, number, command }));
    gateway.bus.publish(
      subjects.region(region),
      encodeMessage(generation, { kind: "inputs", replyTo, inputs }),
    );
  }

  private logIn(gateway: Gateway): void {
    this.login?.end();
    this.settle(this.number, null);
    const end = gateway.router.onReceipt((receipt) => this.hear(receipt));
    this.login = { gateway, generation: gateway.router.generation, end };
    this.session++;
    this.number = 0;
  }

  private hear({ unit, session, number }: Receipt): void {
    if (unit === idOf(this.name) && session === this.session) this.settle(number, true);
  }

  private settle(through: number, isApplied: true | null): void {
    const { history } = this.audit;
    for (const { number, command, fromMs } of this.unanswered) {
      if (number <= through) history.deeds.push({ ...history.since(fromMs), command, isApplied });
    }
    this.unanswered = this.unanswered.filter(({ number }) => number > through);
  }
}
