import { type Context, propagation, ROOT_CONTEXT, type Span, trace } from "@opentelemetry/api";

/** It does nothing until `startTracing` has registered the SDK. */
export const tracer = trace.getTracer("droveway");

/** The W3C form, in which a span crosses the bus. */
export function traceparentOf(span: Span): string {
  const carrier = { traceparent: "" };
  propagation.inject(under(span), carrier);
  return carrier.traceparent;
}

export function contextOf(traceparent: string): Context {
  return propagation.extract(ROOT_CONTEXT, { traceparent });
}

export function under(parent: Span): Context {
  return trace.setSpan(ROOT_CONTEXT, parent);
}

/** Adds a span that is already over. Times are those of `Date.now`. */
export function addChild(parent: Span, name: string, startTime: number, endTime: number): void {
  tracer.startSpan(name, { startTime }, under(parent)).end(endTime);
}
