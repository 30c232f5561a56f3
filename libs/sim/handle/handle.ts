import type { Json } from "../../protocol/spawns.ts";
import { ticksOf } from "../../protocol/time.ts";
import { decide, enter } from "../life.ts";
import type { Npc } from "../npc.ts";
import type { Other } from "../other.ts";
import { REMOVED } from "../scene.ts";
import { isLastDecision } from "../unit/decisions.ts";
import { refOf } from "../unit/unit.ts";
import { NONE } from "../view/lists.ts";
import { checkedAmount, checkedData, checkedJson, checkedWord, shortened } from "./checks.ts";
import { FightingHandle } from "./fighting.ts";

const MAX_MEMORY_CHARACTERS = 16 * 1024;
const MAX_SHOWN_CHARACTERS = 1024;
const MAX_TIMERS = 16;
const MAX_EVENTS_A_THINK = 16;
const ENGINE_STATES = ["dead", "parked", REMOVED];

/** The `Npc` that a brain is handed. Each layer that it extends implements one part of that interface. */
export class Handle extends FightingHandle implements Npc {
  watchRange = 0;
  private emitted = 0;
  /** Parsed only if the brain asks for it. */
  private recalled: { memory: unknown; json: string } | null = null;

  get settings(): Npc["settings"] {
    return this.fields.settings;
  }

  get memory(): unknown {
    return this.recall().memory;
  }

  set memory(memory: unknown) {
    this.recall().memory = memory;
  }

  private recall(): { memory: unknown; json: string } {
    if (this.recalled) return this.recalled;
    const json = this.unit.mind.memory ?? JSON.stringify(this.unit.spawn.brain?.memory ?? {});
    this.recalled = { memory: JSON.parse(json), json };
    return this.recalled;
  }

  /** Puts the memory back into the unit, at the end of a think. */
  memorise(): void {
    if (!this.recalled) return;
    const memory = checkedJson(this.recalled.memory, MAX_MEMORY_CHARACTERS, "its memory");
    if (memory !== this.recalled.json) this.unit.mind = { ...this.unit.mind, memory };
  }

  enter(state: string, reason: string, detail?: string): void {
    if (ENGINE_STATES.includes(state)) throw new RangeError(`a brain cannot enter the state ${state}`);
    if (state === "returning") return this.goHome(reason, detail);
    if (state === "idle") return this.disengage(reason, detail);
    enter(
      this.scene,
      this.unit,
      checkedWord(state, "a state"),
      checkedWord(reason, "a reason"),
      shortened(detail),
    );
  }

  note(reason: string, detail?: string): void {
    if (isLastDecision(this.unit, checkedWord(reason, "a reason"), shortened(detail))) return;
    decide(this.scene, this.unit, reason, shortened(detail));
  }

  wait(ms: number): void {
    this.firmTick = Math.max(this.firmTick, this.tickAfter(ms));
  }

  watch(range: number, ms?: number): void {
    this.watchRange = Math.max(
      this.watchRange,
      Math.min(checkedAmount(range, "a range"), this.scene.zone.sight),
    );
    this.watchUntil(ms === undefined ? Number.POSITIVE_INFINITY : this.tickAfter(ms));
  }

  startTimer(name: string, ms: number): void {
    const { mind } = this.unit;
    const others = mind.timers.filter((timer) => timer.name !== name && timer.tick > this.scene.tick);
    if (others.length >= MAX_TIMERS) throw new RangeError(`a unit has at most ${MAX_TIMERS} timers`);
    const timer = { name: checkedWord(name, "a timer's name"), tick: this.tickAfter(ms) };
    this.unit.mind = { ...mind, timers: [...others, timer] };
  }

  isTiming(name: string): boolean {
    return this.unit.mind.timers.some((timer) => timer.name === name && timer.tick > this.scene.tick);
  }

  show(value: Json): void {
    const json = checkedJson(value, MAX_SHOWN_CHARACTERS, "what it shows");
    const shown = json === "null" ? null : json;
    if (shown !== this.unit.mind.shown) this.unit.mind = { ...this.unit.mind, shown };
  }

  emit(name: string, data?: Json): void {
    if (++this.emitted > MAX_EVENTS_A_THINK)
      throw new RangeError(`a think emits at most ${MAX_EVENTS_A_THINK} events`);
    const event = { name: checkedWord(name, "an event's name"), data: checkedData(data, "an event's data") };
    this.scene.emit(this.unit, { type: "custom", unit: refOf(this.unit), ...event });
  }

  signal(other: Other, name: string, data?: Json): void {
    const signal = { name: checkedWord(name, "a signal's name"), data: checkedData(data, "a signal's data") };
    if (this.slotOf(other) !== NONE) this.scene.send(this.unit, other.id, { kind: "signal", ...signal });
  }

  private tickAfter(ms: number): number {
    return this.scene.tick + Math.max(ticksOf(checkedAmount(ms, "a duration")), 1);
  }
}
