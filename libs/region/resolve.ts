import { registrarOf } from "../protocol/atlas.ts";
import type { Answer, Command, Rejection } from "../protocol/commands.ts";
import { NO_SUCH_UNIT } from "../protocol/commands.ts";
import type { Input, Receipt } from "../protocol/messages.ts";
import { affect } from "../sim/affect.ts";
import type { Effect } from "../sim/effects.ts";
import { hitOf, obey } from "../sim/obey.ts";
import type { Scene } from "../sim/scene.ts";
import { summon } from "../sim/summons.ts";
import { isPresent, settle } from "../sim/turn.ts";
import type { Order, Unit } from "../sim/unit/unit.ts";
import type { Mailbox } from "./mailbox.ts";
import type { Replies } from "./replies.ts";

export interface HeldInput extends Input {
  readonly replyTo: string;
}

/** All that addresses one unit in one tick. */
export interface Agenda {
  readonly effects: Effect[];
  readonly orders: Order[];
  readonly inputs: HeldInput[];
}

/** The Resolve phase for one unit: its effects by source, its orders by number, and then its inputs. */
export class Resolver {
  private readonly scene: Scene;
  private readonly mail: Mailbox;
  private readonly replies: Replies;
  private effects: Effect[] = [];

  constructor(scene: Scene, mail: Mailbox, replies: Replies) {
    this.scene = scene;
    this.mail = mail;
    this.replies = replies;
  }

  resolve(unit: Unit, { effects, orders, inputs }: Agenda): void {
    this.scene.draw = 0;
    this.effects = effects;
    settle(this.scene, unit);
    if (orders.length > 0 || unit.ties.held.length > 0) this.takeOrders(unit, orders);
    inputs.sort((a, b) => a.session - b.session || a.number - b.number);
    for (const input of inputs) this.takeInput(unit, input);
    this.landEffects(unit);
  }

  /** What missed its unit goes by the registrar, which knows where it went. */
  redirect(id: number, { effects, orders }: Pick<Agenda, "effects" | "orders">): void {
    for (const effect of effects) this.mail.to(registrarOf(id)).effects.push(effect);
    for (const order of orders) this.mail.to(registrarOf(id)).orders.push(order);
  }

  /** The sort is stable, and what one source sends in one tick travels together, in the order it was sent. */
  private landEffects(unit: Unit): void {
    const effects = this.effects.splice(0).sort((a, b) => a.source - b.source || a.tick - b.tick);
    for (const effect of effects) affect(this.scene, unit, effect);
  }

  /** One that overtook another, or that finds the unit about to jump, is held until its turn. */
  private takeOrders(unit: Unit, fresh: readonly Order[]): void {
    const held: Order[] = [];
    for (const order of [...unit.ties.held, ...fresh].sort((a, b) => a.number - b.number)) {
      if (order.command.do !== "damage") this.landEffects(unit);
      // An old number is for a namesake that is gone.
      if (order.number <= unit.orders) this.answer(order, NO_SUCH_UNIT);
      else if (order.number > unit.orders + 1 || !isPresent(unit)) held.push(order);
      else {
        unit.orders = order.number;
        this.answer(order, this.carryOut(unit, order.command, order.reserved));
      }
    }
    if (held.length > 0 || unit.ties.held.length > 0) unit.ties = { ...unit.ties, held };
  }

  private answer({ registrar, key }: Order, answer: Answer): void {
    this.mail.to(registrar).answers.push({ key, answer });
  }

  private carryOut(unit: Unit, command: Command, reserved?: Order["reserved"]): Answer {
    const { scene } = this;
    let rejection: Rejection | undefined;
    if ("unit" in command) {
      rejection = obey(scene, unit, command);
      // It lands in order of source with the tick's other hits.
      if (!rejection && command.do === "damage") this.effects.push(hitOf(scene, unit, command));
    } else if (command.do === "summon" && reserved) {
      rejection = summon(scene, unit, command, reserved);
      if (!rejection) return { ok: true, tick: scene.tick + 1, units: [command.name ?? reserved.id] };
    }
    return rejection ?? { ok: true, tick: scene.tick };
  }

  /** One that comes out of turn, or finds the unit about to jump, is left for the gateway to send again. */
  private takeInput(unit: Unit, { session, number, command, replyTo }: HeldInput): void {
    this.landEffects(unit);
    const last = unit.ties;
    const isNewLogin = session > last.session;
    let answer: Answer | undefined;
    if (session >= last.session && number === (isNewLogin ? 1 : last.input + 1) && isPresent(unit)) {
      const leaveTicks = isNewLogin ? 0 : last.leaveTicks;
      unit.ties = {
        ...last,
        session,
        input: number,
        leaveTicks,
        leaveTick: leaveTicks && this.scene.tick + leaveTicks,
      };
      answer = this.carryOut(unit, command);
    }
    const receipt: Receipt = { unit: unit.id, session: unit.ties.session, number: unit.ties.input, answer };
    this.replies.to(replyTo).receipts.push(receipt);
  }
}
