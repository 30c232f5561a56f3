import type { Lookout } from "../cluster/lookout.ts";
import type { Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import type { Verdict, Write } from "../ports/store.ts";
import { isStored } from "../protocol/events.ts";
import { subjects } from "../protocol/messages.ts";
import { TICK_MS } from "../protocol/time.ts";
import type { Output } from "../region/machine.ts";
import { type Holding, type Holdings, LEASE_MS } from "./holdings.ts";
import type { Observer } from "./observer.ts";

/** A region with nothing to store or send renews its lease once in so many ticks. */
const RENEW_TICKS = 5;
const RETRY_MS = 100;

interface Stepped {
  readonly holding: Holding;
  readonly output: Output;
  readonly write: Write;
}

/** Steps a shard's regions, stores the tick in one call, and only then sends it. A late shard skips ticks. */
export class Ticker {
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly holdings: Holdings;
  private readonly observer: Observer;
  private tick = 0;
  private cancel = (): void => {};

  constructor(surroundings: Surroundings, lookout: Lookout, holdings: Holdings, observer: Observer) {
    this.surroundings = surroundings;
    this.lookout = lookout;
    this.holdings = holdings;
    this.observer = observer;
  }

  start(): void {
    if (this.holdings.isClosed) return;
    const waitMs = (this.tick + 1) * TICK_MS - this.lookout.worldMs();
    this.cancel = this.surroundings.clock.after(Math.min(waitMs, TICK_MS), () => {
      void this.run().then(() => this.start());
    });
  }

  stop(): void {
    this.cancel();
  }

  private async run(): Promise<void> {
    const { holdings, lookout } = this;
    const { clock } = this.surroundings;
    const tick = Math.floor(lookout.worldMs() / TICK_MS);
    if (tick <= this.tick) return;
    const last = this.tick;
    const lateMs = lookout.worldMs() - tick * TICK_MS;
    this.tick = tick;

    const startMs = clock.nowMs();
    holdings.courier.hold();
    const stepped = this.step(tick, Math.floor(tick / RENEW_TICKS) > Math.floor(last / RENEW_TICKS));
    const steppedMs = clock.nowMs();
    const verdicts = await this.commit(stepped.map(({ write }) => write));
    const storedMs = clock.nowMs();
    if (verdicts.includes("behind")) return this.rewind();
    if (holdings.isClosed) return;
    this.send(stepped, verdicts);
    holdings.courier.release();

    const skipped = last === 0 ? 0 : tick - last - 1;
    const [stepMs, commitMs, sendMs] = [steppedMs - startMs, storedMs - steppedMs, clock.nowMs() - storedMs];
    this.observer.ticked?.({ tick, skipped, lateMs, stepMs, commitMs, sendMs });
  }

  private step(tick: number, renews: boolean): Stepped[] {
    const stepped: Stepped[] = [];
    for (const [region, holding] of this.holdings.byRegion) {
      if (holding.machine.state.tick >= tick) continue;
      try {
        // A snapshot is quicker for the next owner to load than a journal.
        const output = holding.machine.step(tick, holding.isLeaving);
        const isSilent = !output.entry && !output.frame && output.posts.length + output.replies.length === 0;
        if (renews || !isSilent) stepped.push({ holding, output, write: writeOf(holding, output) });
      } catch (error) {
        this.holdings.fail(region, error);
      }
    }
    return stepped;
  }

  /** A call that fails may have been applied, so the same bytes go again until there is a verdict. */
  private async commit(writes: readonly Write[]): Promise<Verdict[]> {
    const { store, clock } = this.surroundings;
    while (writes.length > 0 && !this.holdings.isClosed) {
      try {
        return await store.commit(this.holdings.generation, LEASE_MS, writes);
      } catch {
        await sleep(clock, RETRY_MS);
      }
    }
    return [];
  }

  private send(stepped: readonly Stepped[], verdicts: readonly Verdict[]): void {
    const { holdings } = this;
    for (const [index, { holding, output }] of stepped.entries()) {
      if (verdicts[index] !== "stored") {
        holdings.drop(holding, "fenced");
        continue;
      }
      this.observer.stored?.(holding.machine, output);
      holdings.courier.send(output);
      this.logErrors(output);
    }
    const released = stepped.filter(({ write }, index) => write.release && verdicts[index] === "stored");
    for (const { holding } of released) holdings.drop(holding, "released");
    if (released.length > 0) holdings.courier.publish(subjects.shards, { kind: "nudge" });
    if (released.length > 0 || verdicts.includes("fenced")) this.lookout.refresh();
    holdings.courier.askForFrames(holdings.machines);
  }

  private logErrors({ events }: Output): void {
    for (const event of events) {
      if (event.type !== "error") continue;
      const { brain, unit, zone, message: cause } = event;
      this.surroundings.log.error(
        { brain, unit, zone, cause },
        "a brain or hook threw, and its unit is parked",
      );
    }
  }

  /** The store has lost what it acknowledged. A new generation makes every process reload what is left. */
  private async rewind(): Promise<void> {
    const { store, log, clock } = this.surroundings;
    log.error({}, "the store was rolled back, so the world rewinds to what it holds");
    while (!this.holdings.isClosed) {
      await store.renew(this.holdings.generation, 0).catch(() => null);
      this.lookout.refresh();
      await sleep(clock, RETRY_MS);
    }
  }
}

function writeOf({ machine, epoch, zone, isLeaving }: Holding, { entry, events }: Output): Write {
  const { region, tick, journal } = machine.state;
  const feed = events.filter(isStored).map((event) => JSON.stringify(event));
  return {
    region,
    epoch,
    commit: journal.commit,
    tick,
    units: machine.unitCount,
    load: machine.load,
    entry: entry ? { ...entry, events: feed, zone: zone ?? "" } : undefined,
    release: isLeaving,
  };
}
