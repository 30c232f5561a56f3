import { idOf } from "../protocol/ids.ts";
import type { Inputs } from "../protocol/messages.ts";
import type { Delivery } from "./mailbox.ts";
import type { Agenda, HeldInput } from "./resolve.ts";

/** More inputs in one tick are dropped, and their gateways repeat them. */
const MAX_INPUTS = 32_768;
/** An input may come just ahead of a unit that is being handed to this region. */
const HOLD_TICKS = 2;

/** Sorts what a region has been sent by the unit that it addresses. */
export class Inbox {
  private inputs: (HeldInput & { triesLeft: number })[] = [];

  receive({ replyTo, inputs }: Inputs): void {
    if (this.inputs.length + inputs.length > MAX_INPUTS) return;
    for (const input of inputs) this.inputs.push({ ...input, replyTo, triesLeft: HOLD_TICKS });
  }

  agendas(deliveries: readonly Delivery[], isHere: (id: number) => boolean): Map<number, Agenda> {
    const agendas = new Map<number, Agenda>();
    const agendaOf = (id: number): Agenda => {
      const agenda = agendas.get(id) ?? { effects: [], orders: [], inputs: [] };
      agendas.set(id, agenda);
      return agenda;
    };
    for (const { letters } of deliveries) {
      for (const unit of letters.units) if (unit.ties.held.length > 0) agendaOf(unit.id);
      for (const effect of letters.effects) agendaOf(effect.target).effects.push(effect);
      for (const order of letters.orders) agendaOf(order.unit).orders.push(order);
    }
    for (const input of this.inputs.splice(0)) {
      const id = idOf(input.command.unit);
      if (isHere(id)) agendaOf(id).inputs.push(input);
      else if (input.triesLeft-- > 0) this.inputs.push(input);
    }
    return agendas;
  }
}
