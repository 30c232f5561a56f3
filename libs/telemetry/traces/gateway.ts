import { context, propagation, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import type { FastifyInstance } from "fastify";
import type { Answer, Command } from "../../protocol/commands.ts";
import { decodeMessage, encodeMessage } from "../../protocol/messages.ts";
import { traceparentOf, tracer } from "./tracer.ts";

/** Makes a command that comes over HTTP part of its caller's trace. */
export function continueCallersTraces(app: FastifyInstance): void {
  app.addHook("preHandler", ({ method, headers }, _, done) => {
    if (method === "POST") context.with(propagation.extract(ROOT_CONTEXT, headers), done);
    else done();
  });
}

export function traceCommand(command: Command, send: () => Promise<Answer>): Promise<Answer> {
  const attributes = "unit" in command ? { "droveway.unit": String(command.unit) } : {};
  return tracer.startActiveSpan(
    `command ${command.do}`,
    { kind: SpanKind.CLIENT, attributes },
    async (span) => {
      try {
        const answer = await send();
        span.setAttribute("droveway.outcome", answer.ok ? "applied" : answer.code);
        return answer;
      } catch (error) {
        span.setStatus({ code: SpanStatusCode.ERROR, message: String(error) });
        throw error;
      } finally {
        span.end();
      }
    },
  );
}

/** Puts the active span into a request that is about to go on the bus. */
export function withTrace(bytes: Uint8Array): Uint8Array {
  const span = trace.getActiveSpan();
  if (!span?.isRecording()) return bytes;
  const { generation, message } = decodeMessage(bytes);
  if (message.kind !== "request") return bytes;
  return encodeMessage(generation, { ...message, trace: traceparentOf(span) });
}
