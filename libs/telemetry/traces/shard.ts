import { type Span, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import type { TickReport } from "../../host/observer.ts";
import { DecodeError } from "../../protocol/bytes.ts";
import { decodeMessage, type Post, type Request } from "../../protocol/messages.ts";
import type { Machine, Output } from "../../region/machine.ts";
import type { RegionWatch } from "../region-watch.ts";
import { addChild, contextOf, traceparentOf, tracer } from "./tracer.ts";

/** A large world has thousands a second, which would cost more to trace than to make. */
const MAX_HANDOFFS_A_TICK = 2;
const MAX_UNITS_NAMED = 8;
/** Of each kind. What comes while so many are open goes untraced. */
const MAX_OPEN_SPANS = 4096;
const MAX_OPEN_MS = 10_000;

interface Open {
  readonly span: Span;
  readonly untilMs: number;
}

/** A shard's side of commands and handoffs. Each span runs from a message's arrival to the commit it led to. */
export class ShardTraces {
  private readonly isHosted: (region: number) => boolean;
  private readonly commands = new Map<string, Open>();
  private readonly arrivals = new Map<Post, Open>();
  /** Those that the present tick has stored. */
  private readonly finished: Span[] = [];
  private handoffsLeft = MAX_HANDOFFS_A_TICK;

  constructor(isHosted: (region: number) => boolean) {
    this.isHosted = isHosted;
  }

  /** Takes a message to one of the regions here. */
  received(bytes: Uint8Array): void {
    try {
      const { message } = decodeMessage(bytes);
      if (message.kind === "request") open(this.commands, message.key, "apply command", message);
      if (message.kind === "post") open(this.arrivals, message, "adopt", message);
    } catch (error) {
      // The host reports what cannot be read.
      if (!(error instanceof DecodeError)) throw error;
    }
  }

  stored({ state }: Machine, { posts, replies }: Output, watch: RegionWatch): void {
    for (const { answers } of replies) for (const { key } of answers) this.finish(this.commands, key);
    for (const post of this.arrivals.keys()) {
      const isTaken = post.to === state.region && state.mail.channel(post.from).cursor >= lastNumber(post);
      if (isTaken) this.finish(this.arrivals, post);
    }
    if (watch.departures.length > 0) for (const post of posts) this.traceHandoff(post, watch);
  }

  ticked({ tick, stepMs, commitMs, sendMs }: TickReport): void {
    const storedMs = Date.now() - sendMs;
    for (const span of this.finished.splice(0)) {
      addChild(span, "step", storedMs - commitMs - stepMs, storedMs - commitMs);
      addChild(span, "commit", storedMs - commitMs, storedMs);
      span.setAttribute("droveway.tick", tick).end();
    }
    expire(this.commands);
    expire(this.arrivals);
    this.handoffsLeft = MAX_HANDOFFS_A_TICK;
  }

  private traceHandoff(post: Post, { zone, departures, beganMs }: RegionWatch): void {
    if (this.handoffsLeft === 0 || post.parcels.length === 0) return;
    const units = departures.filter(({ to }) => to === post.to).map(({ unit }) => String(unit));
    if (units.length === 0 || this.isHosted(post.to)) return;
    this.handoffsLeft--;
    const span = tracer.startSpan("handoff", {
      root: true,
      kind: SpanKind.PRODUCER,
      startTime: Date.now() - (performance.now() - beganMs),
      attributes: { "droveway.zone": zone, "droveway.units": units.slice(0, MAX_UNITS_NAMED) },
    });
    if (span.isRecording()) post.trace = traceparentOf(span);
    this.finished.push(span);
  }

  private finish<Key>(spans: Map<Key, Open>, key: Key): void {
    const span = spans.get(key)?.span;
    if (span) this.finished.push(span);
    spans.delete(key);
  }
}

function lastNumber({ parcels }: Post): number {
  return parcels.at(-1)?.number ?? 0;
}

function open<Key>(spans: Map<Key, Open>, key: Key, name: string, { kind, trace }: Request | Post): void {
  if (!trace || spans.has(key) || spans.size >= MAX_OPEN_SPANS) return;
  const options = { kind: kind === "request" ? SpanKind.SERVER : SpanKind.CONSUMER };
  spans.set(key, {
    span: tracer.startSpan(name, options, contextOf(trace)),
    untilMs: Date.now() + MAX_OPEN_MS,
  });
}

function expire<Key>(spans: Map<Key, Open>): void {
  for (const [key, { span, untilMs }] of spans) {
    if (untilMs > Date.now()) return;
    span.setStatus({ code: SpanStatusCode.ERROR, message: "this shard did not store it in time" }).end();
    spans.delete(key);
  }
}
