import type { Lookout } from "../cluster/lookout.ts";
import type { Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import { subjects } from "../protocol/messages.ts";
import { TICK_MS } from "../protocol/time.ts";
import type { Output } from "../region/machine.ts";
import { Committer, type Turn } from "./committer.ts";
import { type Holding, type Holdings, SLICE_MS } from "./holdings.ts";
import type { Observer, TickReport } from "./observer.ts";

/** A region with nothing to store or send renews its lease once in so many ticks. */
const RENEW_TICKS = 5;
/** Snapshots are slow to store, so past this many bytes in a slice the others wait for a later one. */
const SNAPSHOT_BYTES = 512 * 1024;

type Times = { -readonly [Phase in "stepMs" | "commitMs" | "sendMs"]: TickReport[Phase] };

/** Steps a shard's regions, stores the tick in one call, and only then sends it. A late shard skips ticks. */
export class Ticker {
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly holdings: Holdings;
  private readonly observer: Observer;
  private readonly committer: Committer;
  private tick = 0;
  private isRunning = false;
  private isBehind = false;
  private cancel = (): void => {};

  constructor(surroundings: Surroundings, lookout: Lookout, holdings: Holdings, observer: Observer) {
    this.surroundings = surroundings;
    this.lookout = lookout;
    this.holdings = holdings;
    this.observer = observer;
    this.committer = new Committer(surroundings, lookout, holdings);
  }

  start(): void {
    if (this.holdings.isClosed) return;
    const waitMs = (this.tick + 1) * TICK_MS - this.lookout.worldMs();
    this.cancel = this.surroundings.clock.after(Math.min(waitMs, TICK_MS), () => void this.work());
  }

  /** Steps regions that have just been loaded, now rather than at the next tick, as players are waiting. */
  catchUp(): void {
    this.isBehind = true;
    if (this.isRunning) return;
    this.cancel();
    void this.work();
  }

  stop(): void {
    this.cancel();
  }

  private async work(): Promise<void> {
    this.isRunning = true;
    do await this.run();
    while (this.isBehind && !this.holdings.isClosed);
    this.isRunning = false;
    this.start();
  }

  private async run(): Promise<void> {
    const worldMs = this.lookout.worldMs();
    const [last, tick] = [this.tick, Math.floor(worldMs / TICK_MS)];
    if (tick <= last && !this.isBehind) return;
    this.tick = Math.max(tick, last);
    this.isBehind = false;
    const times = { stepMs: 0, commitMs: 0, sendMs: 0 };
    const renews = Math.floor(tick / RENEW_TICKS) > Math.floor(last / RENEW_TICKS);
    while (await this.runSlice(renews, times)) await sleep(this.surroundings.clock, 0);
    if (this.holdings.isClosed || tick <= last) return;
    const skipped = last === 0 ? 0 : tick - last - 1;
    this.observer.ticked?.({ tick, skipped, lateMs: worldMs - tick * TICK_MS, ...times });
  }

  /** Says whether some regions may be yet to step. */
  private async runSlice(renews: boolean, times: Times): Promise<boolean> {
    const { holdings } = this;
    const { clock } = this.surroundings;
    const startMs = clock.nowMs();
    holdings.isUnstored = true;
    const isFreshOnly = this.hasFreshToPutFirst;
    const stepped = this.step(isFreshOnly, startMs + SLICE_MS);
    const steppedMs = clock.nowMs();
    const isLong = steppedMs >= startMs + SLICE_MS;
    const turns = stepped.filter(({ output }) => renews || isLong || (output && !isSilent(output)));
    const verdicts = await this.committer.commit(turns);
    const storedMs = clock.nowMs();
    if (holdings.isClosed) return false;
    holdings.isUnstored = false;
    const fenced = turns.filter((_, index) => verdicts[index] !== "stored");
    for (const { holding } of fenced) holdings.drop(holding, "fenced");
    if (fenced.length > 0) this.lookout.refresh();
    this.send(turns.filter((_, index) => verdicts[index] === "stored"));
    times.stepMs += steppedMs - startMs;
    times.commitMs += storedMs - steppedMs;
    times.sendMs += clock.nowMs() - storedMs;
    return isLong || isFreshOnly;
  }

  /** Players have been waiting for a region that has just come, so it gets a slice ahead of the others. */
  private get hasFreshToPutFirst(): boolean {
    const due = [...this.holdings.byRegion.values()].filter(({ machine }) => machine.state.tick < this.tick);
    return due.some(({ isFresh }) => isFresh) && !due.every(({ isFresh }) => isFresh);
  }

  private step(isFreshOnly: boolean, endMs: number): Turn[] {
    const { tick, holdings } = this;
    const turns: Turn[] = [];
    let snapshotBytes = 0;
    for (const [region, holding] of holdings.byRegion) {
      const { machine, isFresh, isLeaving } = holding;
      const isInSlice = (isFresh || !isFreshOnly) && this.surroundings.clock.nowMs() < endMs;
      const isDue = isInSlice && machine.state.tick < tick;
      // A snapshot is quicker for the next owner to load than a journal.
      const mustSnapshot = isLeaving || (snapshotBytes < SNAPSHOT_BYTES && machine.state.journal.isOutgrown);
      try {
        const output = isDue ? machine.step(tick, mustSnapshot) : null;
        if (isDue) holding.isFresh = false;
        if (output?.entry?.isSnapshot) snapshotBytes += output.entry.bytes.length;
        turns.push({ holding, output, releases: isDue && isLeaving });
      } catch (error) {
        holdings.fail(region, error);
      }
    }
    return turns;
  }

  private send(stored: readonly Turn[]): void {
    const { holdings } = this;
    const { courier } = holdings;
    for (const { holding, output } of stored) if (output) this.publish(holding, output);
    const released = stored.filter(({ releases }) => releases);
    for (const { holding } of released) holdings.drop(holding, "released");
    if (released.length > 0) {
      courier.publish(subjects.shards, { kind: "nudge" });
      this.lookout.refresh();
    }
    courier.askForFrames(holdings.machines);
    courier.answer();
  }

  private publish({ machine }: Holding, output: Output): void {
    const { log } = this.surroundings;
    this.observer.stored?.(machine, output);
    this.holdings.courier.send(output);
    for (const event of output.events) {
      if (event.type !== "error") continue;
      const { brain, unit, zone, message: cause } = event;
      log.error({ brain, unit, zone, cause }, "a brain or hook threw, and its unit is parked");
    }
  }
}

function isSilent({ entry, frame, posts, replies }: Output): boolean {
  return !entry && !frame && posts.length === 0 && replies.length === 0;
}
