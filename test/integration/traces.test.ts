import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { startWorld } from "../support/cluster.ts";
import { PASTURE } from "../support/pasture.ts";
import { eventually, onCleanUp } from "../support/processes.ts";
import { hasServers } from "../support/servers.ts";
import { worldFile } from "../support/worlds.ts";

const spans = [];

const plain = (attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** Takes OTLP over HTTP, as a real collector would. */
async function startCollector() {
  const server = createServer(async (request, response) => {
    const { resourceSpans = [] } = await json(request).catch(() => ({}));
    for (const { resource, scopeSpans } of resourceSpans) {
      for (const span of scopeSpans.flatMap((scope) => scope.spans))
        spans.push({ ...span, ...plain(resource.attributes), ...plain(span.attributes) });
    }
    response.end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const find = (name, parent) =>
  eventually(
    () =>
      spans.find((span) => span.name === name && (!parent || span.parentSpanId === parent.spanId)) ?? null,
  );

describe.runIf(await hasServers())("a collector", () => {
  let world: Awaited<ReturnType<typeof startWorld>>;
  beforeAll(async () => {
    vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", await startCollector());
    vi.stubEnv("OTEL_BSP_SCHEDULE_DELAY", "100");
    vi.stubEnv("OTEL_RESOURCE_ATTRIBUTES", "deployment.environment.name=trial");
    world = await startWorld([worldFile(PASTURE)], { shards: 2 });
  });

  test("gets one trace from a command's caller through the gateway to a shard's commit", async () => {
    const caller = { traceId: "ab".repeat(16), spanId: "cd".repeat(8) };
    const headers = { traceparent: `00-${caller.traceId}-${caller.spanId}-01` };
    const command = { do: "damage", unit: "wolf", amount: 1 };
    await world.gateways[0].api.request("/v1/zones/main/commands", command, headers);
    const sent = await find("command damage", caller);
    expect(sent).toMatchObject({
      "service.name": "droveway-gateway",
      "deployment.environment.name": "trial",
      "droveway.outcome": "applied",
    });
    const commit = await find("commit", await find("apply command", sent));
    expect(commit).toMatchObject({ traceId: caller.traceId, "service.name": "droveway-shard" });
  });

  test("gets one trace of a handoff that spans two shards", async () => {
    const adopt = await find("adopt");
    const handoff = await eventually(() => spans.find(({ spanId }) => spanId === adopt.parentSpanId) ?? null);
    expect(handoff).toMatchObject({ name: "handoff", traceId: adopt.traceId, "droveway.zone": "main" });
    expect(handoff["service.instance.id"]).not.toBe(adopt["service.instance.id"]);
    for (const side of [handoff, adopt]) await find("commit", side);
  });

  test("gets a failover's trace, whose id is in the log", async () => {
    const [killed, heir] = world.shards.map(({ process }) => process);
    const before = heir.stderr.length;
    await killed.stop("SIGKILL");
    const line = await eventually(() => /^.*resumed regions.*\n/m.exec(heir.stderr.slice(before)));
    const { span_id, trace_id, outageMs } = JSON.parse(line[0]);
    expect(outageMs).toBeGreaterThan(1000);
    expect(await find("resume", { spanId: span_id })).toMatchObject({ traceId: trace_id });
  });
});
