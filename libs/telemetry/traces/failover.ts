import { context } from "@opentelemetry/api";
import type { Log } from "../../ports/log.ts";
import { addChild, tracer, under } from "./tracer.ts";

export interface Takeover {
  readonly zone: string;
  readonly outageMs: number;
  readonly loadedMs: number;
}

/** One trace and one line for the regions that resumed together, from their last tick on the old shard. */
export function traceFailover(takeovers: readonly Takeover[], log: Log): void {
  const nowMs = Date.now();
  const regions = takeovers.length;
  const zones = [...new Set(takeovers.map(({ zone }) => zone))];
  const outageMs = takeovers.reduce((longest, takeover) => Math.max(longest, takeover.outageMs), 0);
  const [{ loadedMs }] = takeovers;
  const attributes = { "droveway.zones": zones, "droveway.regions": regions };
  const span = tracer.startSpan("failover", { root: true, startTime: nowMs - outageMs, attributes });
  addChild(span, "acquire", nowMs - outageMs, loadedMs);
  addChild(span, "resume", loadedMs, nowMs);
  context.with(under(span), () => log.warn({ zones, regions, outageMs }, "resumed regions after an outage"));
  span.end(nowMs);
}
