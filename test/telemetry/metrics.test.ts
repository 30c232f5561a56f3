import Fastify from "fastify";
import { expect, test, vi } from "vitest";
import { VirtualClock } from "../../libs/backend/virtual-clock.ts";
import { loadWorldText } from "../../libs/load/index.ts";
import { LocalCluster } from "../../libs/local/local-cluster.ts";
import { silentLog } from "../../libs/ports/log.ts";
import { Telemetry } from "../../libs/telemetry/index.ts";
import { Counters } from "../../services/gateway/context.ts";
import { PASTURE, SHEEP } from "../support/pasture.ts";
import { onCleanUp } from "../support/processes.ts";
import { samplesOf } from "./scrape.ts";

async function start() {
  const { content, bundle } = await loadWorldText(PASTURE);
  const clock = new VirtualClock();
  const log = { ...silentLog, warn: vi.fn() };
  const telemetry = new Telemetry(log);
  const observer = telemetry.watchHosts(() => [...cluster.hosts.values()]);
  const cluster = new LocalCluster({ clock, log: silentLog, content, bundle, observer }, 2);
  onCleanUp(() => cluster.stop());
  const app = Fastify().decorate("counters", new Counters());
  telemetry.serveGateway(app, cluster.router);
  const after = async (ms) => {
    await clock.advance(ms);
    return samplesOf((await app.inject("/metrics")).body);
  };
  await clock.advance(3000);
  return { cluster, log, after };
}

test("counts units, ticks and handoffs, each of which takes one tick", async () => {
  const { after } = await start();
  const before = await after(0);
  const sum = await after(10_000);
  expect(sum("droveway_units", 'zone="main"', 'kind="npc"')).toBe(SHEEP + 2);
  expect(sum("droveway_tick_duration_seconds_count") - before("droveway_tick_duration_seconds_count")).toBe(
    400,
  );
  const rise = (metric) => sum(metric) - before(metric);
  expect(rise("droveway_handoffs_total")).toBeGreaterThan(2);
  expect(rise("droveway_handoff_duration_seconds_count")).toBe(rise("droveway_handoffs_total"));
  expect(rise("droveway_handoff_duration_seconds_sum") / rise("droveway_handoffs_total")).toBeCloseTo(
    0.05,
    3,
  );
  for (const phase of ["receive", "resolve", "think", "view", "encode"])
    expect(sum("droveway_tick_phase_seconds_total", phase)).toBeGreaterThan(0);
});

test("counts commands by their outcome, and units by their state", async () => {
  const { cluster, after } = await start();
  void cluster.router.command({ do: "damage", unit: "wolf", amount: 1000 });
  void cluster.router.command({ do: "stop", unit: "nobody" });
  const sum = await after(1000);
  expect(["applied", "gone", "busy"].map((outcome) => sum("droveway_commands_total", outcome))).toEqual([
    1, 1, 0,
  ]);
  expect([sum("droveway_deaths_total"), sum("droveway_units", 'state="dead"')]).toEqual([1, 1]);
});

test("a crash is a failover, and is logged once", async () => {
  const { cluster, log, after } = await start();
  cluster.killShard("shard-1");
  const sum = await after(3000);
  expect([sum("droveway_failovers_total", "main"), sum("droveway_failovers_total", "registrars")]).toEqual([
    1, 8,
  ]);
  expect(log.warn.mock.calls).toEqual([
    [expect.objectContaining({ regions: 9 }), "resumed regions after an outage"],
  ]);
});

test("a drain is none", async () => {
  const { cluster, after } = await start();
  void cluster.hosts.get("shard-1").drain();
  const sum = await after(3000);
  expect([sum("droveway_failovers_total"), sum("droveway_regions", "main")]).toEqual([0, 2]);
});

test("a gateway reports the regions that no shard is left to host", async () => {
  const { cluster, after } = await start();
  expect((await after(0))("droveway_world_unowned_regions")).toBe(0);
  for (const id of ["shard-1", "shard-2"]) cluster.killShard(id);
  const sum = await after(2000);
  expect([sum("droveway_world_unowned_regions", "main"), sum("droveway_world_shards")]).toEqual([2, 0]);
});
