import { Lookout } from "../cluster/lookout.ts";
import { listen, type Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import type { Survey } from "../ports/store.ts";
import { registrarOf } from "../protocol/atlas.ts";
import { type Answer, type Command, reject } from "../protocol/commands.ts";
import { idOf, type Ref } from "../protocol/ids.ts";
import { type Envelope, encodeMessage, type Message, type Receipt, subjects } from "../protocol/messages.ts";
import type { UnitDetails, UnitSummary } from "../protocol/reports.ts";
import { TICK_MS } from "../protocol/time.ts";
import { addresseeOf } from "../region/addressing.ts";
import { censusOf, summariesOf } from "../region/census.ts";
import { RegionState } from "../region/state.ts";
import type { WorldContent } from "../sim/content.ts";
import { combine, expand } from "./expand.ts";
import { Requests, TimeoutError } from "./requests.ts";

const TIMEOUT_MS = 10_000;
/** Reading a large world takes seconds, and the process has frames to pass on meanwhile. */
const CENSUS_SLICE_MS = 20;
/** How long a registrar remembers an answer: for a caller's own key, and for one that only covers resending. */
const KEEP_MS = { given: 11 * 60_000, own: 60_000 };

/** The way into a world for a process that hosts none of it. */
export class Router {
  readonly replyTo: string;
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly commands: Requests<string, Answer>;
  private readonly inquiries: Requests<number, UnitDetails | null>;
  private readonly changeListeners = new Set<() => void>();
  private readonly receiptListeners = new Set<(receipt: Receipt) => void>();
  private sent = 0;
  private unsubscribe = (): void => {};

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
    this.replyTo = surroundings.id;
    this.commands = new Requests(surroundings.clock, TIMEOUT_MS);
    this.inquiries = new Requests(surroundings.clock, TIMEOUT_MS);
    this.lookout = new Lookout(surroundings, {
      onChange: () => {
        for (const listener of this.changeListeners) listener();
      },
    });
  }

  get survey(): Survey | null {
    return this.lookout.survey;
  }

  get generation(): string | null {
    return this.lookout.generation;
  }

  /** It follows what is applied to the world. */
  get content(): WorldContent {
    return this.lookout.world.content;
  }

  get ready(): boolean {
    return this.lookout.isReady;
  }

  /** Why it is not ready, if it knows. */
  get trouble(): string | null {
    return this.lookout.trouble;
  }

  start(): void {
    this.unsubscribe = listen(this.surroundings, subjects.reply(this.replyTo), (envelope) =>
      this.hear(envelope),
    );
    this.lookout.refresh();
  }

  stop(): void {
    this.unsubscribe();
    this.lookout.stop();
    this.commands.abandon();
    this.inquiries.abandon();
  }

  /** Surveys the cluster now, rather than within a quarter of a second. */
  refresh(): void {
    this.lookout.refresh();
  }

  worldMs(): number {
    return this.lookout.worldMs();
  }

  /** The generation or the content has changed. */
  onChange(listener: () => void): () => void {
    this.changeListeners.add(listener);
    return () => void this.changeListeners.delete(listener);
  }

  onReceipt(listener: (receipt: Receipt) => void): () => void {
    this.receiptListeners.add(listener);
    return () => void this.receiptListeners.delete(listener);
  }

  /** Settles once the outcome is stored, or fails with a `TimeoutError`. A `key` makes repeating it safe. */
  async command(command: Command, key?: string): Promise<Answer> {
    if (this.commands.isFull) return reject("busy", "too many commands are waiting");
    const keepMs = key === undefined ? KEEP_MS.own : KEEP_MS.given;
    const parts = expand(
      this.lookout.world,
      command,
      key === undefined ? `${this.replyTo}#${++this.sent}` : `=${key}`,
    );
    const asked = { kind: "request", keepMs, askedMs: this.worldMs(), replyTo: this.replyTo } as const;
    const answers = parts.map((part) => {
      const subject = subjects.region(registrarOf(addresseeOf(part.command, part.key)));
      return this.commands.ask(part.key, () => this.send(subject, { ...asked, ...part }));
    });
    return combine(await Promise.all(answers));
  }

  /** Null if there is no such unit. While the unit is in transit nobody answers, so it asks again. */
  inspect(ref: Ref): Promise<UnitDetails | null> {
    const unit = idOf(ref);
    const ask = (): void => this.send(subjects.shards, { kind: "inquiry", unit, replyTo: this.replyTo });
    return this.inquiries.ask(unit, ask, 2 * TICK_MS);
  }

  /** Every unit of every zone once, by id, as stored at one instant. */
  async census(): Promise<UnitSummary[]> {
    const { store, clock } = this.surroundings;
    const stored = await store.read();
    const readMs = this.worldMs();
    const { world, generation, trouble } = this.lookout;
    if (stored?.generation !== generation) throw new TimeoutError(trouble ?? "the world is being reloaded");
    const states: RegionState[] = [];
    let sliceEndMs = clock.nowMs() + CENSUS_SLICE_MS;
    for (const [region, journal] of stored.journals.entries()) {
      states.push(RegionState.load(world, region, journal));
      if (clock.nowMs() < sliceEndMs) continue;
      await sleep(clock, 0);
      sliceEndMs = clock.nowMs() + CENSUS_SLICE_MS;
    }
    // A quiet region stores no tick for a while, though its units walk on.
    return summariesOf(world, censusOf(states), readMs);
  }

  private send(subject: string, message: Message): void {
    if (this.generation !== null)
      this.surroundings.bus.publish(subject, encodeMessage(this.generation, message));
  }

  private hear({ generation, message }: Envelope): void {
    if (generation !== this.generation) return;
    if (message.kind === "finding") this.inquiries.answer(message.unit, message.details);
    if (message.kind !== "reply") return;
    for (const { key, answer } of message.answers) this.commands.answer(key, answer);
    for (const receipt of message.receipts) for (const listener of this.receiptListeners) listener(receipt);
  }
}
