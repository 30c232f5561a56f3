import type { Survey } from "../ports/store.ts";
import type { Plan } from "./plan.ts";

/** After a move, the region and its neighbours swap full frames. A move that met that rush would pause longer. */
const REST_MS = 200;
/** A plan that is not done by then hurries, so that a drain ends in time however much it has to move. */
const LEISURE_MS = 5000;
/** Nobody waits longer than this for a move that gets nowhere. */
const STALL_MS = 1000;

/** Says when a planned move may start: one at a time with a rest between, or in a hurry one for each new owner. */
export class Pacer {
  /** The regions that are not where the plan wants them, and since when it has been that many. */
  private astray: readonly number[] = [];
  private sinceMs = 0;

  note({ owners }: Plan, { regions, nowMs }: Survey): void {
    const astray = owners.flatMap((owner, region) => (owner === regions[region].owner ? [] : region));
    if (astray.length !== this.astray.length) this.sinceMs = nowMs;
    this.astray = astray;
  }

  mayRelease(region: number, { owners, madeMs }: Plan, { regions, nowMs }: Survey): boolean {
    if (owners[region] === null || nowMs >= this.sinceMs + STALL_MS) return true;
    const ahead = this.astray.filter((other) => other < region || regions[other].owner === null);
    if (nowMs < madeMs + LEISURE_MS) return ahead.length === 0 && nowMs >= this.sinceMs + REST_MS;
    return ahead.every((other) => owners[other] !== owners[region]);
  }
}
