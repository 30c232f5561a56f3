import { computed, effect, signal } from "@preact/signals";
import { idOf, type Pair, type Point, type Unit } from "../sdk.ts";
import { poll } from "./poll.ts";
import type { Session } from "./session.ts";
import type { Time } from "./time.ts";
import { Track } from "./track.ts";

/** Tough enough to stand in a fight and read why it goes as it does. */
export const HERO = { health: 1000, speed: 5, damage: [12, 24], weaponRange: 2.5, respawn: "3s" };
const ATTACK_DELAY_MS = 600;
const PURSUE_MS = 200;

/** The user's own character. It is commanded as a game server would, so it needs no player's token. */
export class Avatar {
  readonly track: Track;
  readonly isPlaying = computed(() => this.track.id.value !== null);
  readonly summonTypes = computed(() =>
    this.#session.world.value.npcs.filter(({ fields }) => fields.brain?.startsWith("summon")),
  );
  /** Whom it pursues and strikes. */
  readonly foe = signal<number | null>(null);
  readonly #session: Session;
  readonly #time: Time;
  #name = "";
  #joinedAt: Point | null = null;
  #summoned = 0;
  #struckMs = 0;
  #isRunning = false;

  constructor(session: Session, time: Time) {
    this.#session = session;
    this.#time = time;
    this.track = new Track(session);
    poll(PURSUE_MS, () => this.#pursue());
    effect(() => {
      if (this.track.isGone.value) this.track.set(null);
    });
    addEventListener("pagehide", () => this.leave());
  }

  /** A character that is already in the world jumps there. */
  async join(zone: string, at: Pair): Promise<boolean> {
    const session = this.#session;
    if (this.isPlaying.value) return session.command({ do: "teleport", unit: this.#name, zone, to: at });
    const join = { do: "join", zone, at, ...HERO, attackDelay: `${ATTACK_DELAY_MS}ms` };
    // "You" reads best in an NPC's reasons, but in a real game it could be a real player's name.
    const isYou = session.world.value.dev && (await session.client.command({ ...join, name: "you" })).ok;
    const name = isYou ? "you" : `console-${Math.random().toString(36).slice(2, 8)}`;
    if (!isYou && !(await session.command({ ...join, name }))) return false;
    this.#name = name;
    this.#joinedAt = { x: at[0], y: at[1] };
    this.track.set(idOf(name));
    return true;
  }

  leave(): void {
    if (!this.isPlaying.value) return;
    this.#order({ do: "remove" });
    this.track.set(null);
  }

  moveTo({ x, y }: Point): void {
    this.#order({ do: "move", to: [x, y] });
  }

  steer(heading: Pair): void {
    if (this.track.unit?.state === "dead") return;
    this.#order(heading.some(Boolean) ? { do: "steer", heading } : { do: "stop" });
  }

  /** Goes for `wanted` if it can be fought, and else for the nearest enemy. */
  attack(wanted?: Unit): void {
    const foe = wanted && this.#canFight(wanted) ? wanted : this.#nearestEnemy();
    if (foe) this.foe.value = foe.id;
    else this.#session.say("There is no enemy in sight.");
  }

  summon(): void {
    const types = this.summonTypes.value;
    if (types.length === 0) this.#session.say("This world has no type with a summon's brain.");
    else
      void this.#session.command({
        do: "summon",
        by: this.#name,
        npc: types[this.#summoned++ % types.length].name,
      });
  }

  #order(command: { do: string; to?: Pair; heading?: Pair }): void {
    this.foe.value = null;
    void this.#session.command({ ...command, unit: this.#name });
  }

  #distanceTo(other: Unit): number {
    const ms = this.#time.nowMs();
    // A key may be pressed before anything has been heard of a new character.
    const own = this.track.placeAt(ms) ?? (this.track.details.value ? null : this.#joinedAt);
    const { x, y } = other.position(ms);
    return own ? Math.hypot(own.x - x, own.y - y) : Number.POSITIVE_INFINITY;
  }

  #canFight(unit: Unit): boolean {
    const isFair = unit.attackable && this.#session.stanceToPlayers(unit.faction) !== "friendly";
    return isFair && unit.state !== "dead" && this.#distanceTo(unit) <= this.#session.zone.value.sight;
  }

  #nearestEnemy(): Unit | undefined {
    return [...this.#session.client.units.values()]
      .filter((unit) => this.#canFight(unit) && this.#session.stanceToPlayers(unit.faction) === "hostile")
      .sort((a, b) => this.#distanceTo(a) - this.#distanceTo(b))[0];
  }

  /** A strike may be refused, as round a corner. The next try follows by itself, so the user is not told. */
  async #pursue(): Promise<void> {
    const { client } = this.#session;
    const [unit, ms] = [this.#name, this.#time.nowMs()];
    const foe = client.units.get(this.foe.value ?? 0);
    if (!foe || !this.#canFight(foe)) {
      this.foe.value = null;
      return;
    }
    if (this.#distanceTo(foe) < HERO.weaponRange) {
      if (this.#isRunning) void client.command({ do: "stop", unit });
      this.#isRunning = false;
      if (Math.abs(ms - this.#struckMs) < ATTACK_DELAY_MS) return;
      this.#struckMs = ms;
      if ((await client.command({ do: "attack", unit, target: foe.id })).ok || this.foe.value !== foe.id)
        return;
    }
    const { x, y } = foe.position(ms);
    this.#isRunning = true;
    await client.command({ do: "move", unit, to: [x, y] });
  }
}
