// `npm run soak`: real processes under a fault every 20 s. `-- --minutes N` changes its length.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { printTable } from "../bench/table.ts";
import { cleanUp } from "../support/processes.ts";
import { hasServers, startServers } from "../support/servers.ts";
import { WORLD, ZONES } from "./audit/cast.ts";
import { losslessFaults } from "./real/faults.ts";
import { Fleet, type Member, PATIENCE_MS, probe } from "./real/fleet.ts";
import { startAudit } from "./real/watch.ts";

const FAULT_MS = 20_000;
const QUARTERS = [0, 1, 2, 3];
/** From the third quarter to the last. By then the stored idempotency keys expire as fast as they come. */
const MAX_GROWTH = 1.15;
const MEGABYTE = 2 ** 20;

const minutes = Number(parseArgs({ options: { minutes: { type: "string", default: "20" } } }).values.minutes);
if (!(minutes >= 2 && minutes <= 240)) {
  console.error("Give --minutes as a number from 2 to 240.");
  process.exit(2);
}
const failures = (await hasServers()) ? await soak().finally(cleanUp) : ["There are no servers."];
console.log(failures.length === 0 ? "\nThe soak passed." : `\nThe soak failed:\n  ${failures.join("\n  ")}`);
process.exit(failures.length === 0 ? 0 : 1);

async function soak(): Promise<string[]> {
  const servers = await startServers();
  const fleet = new Fleet(servers.env, [WORLD]);
  for (const kind of ["shard", "shard", "shard", "gateway", "gateway"] as const) await fleet.add(kind);
  await fleet.settled();
  const audit = await startAudit(fleet);
  const gauges = {
    "The oldest shard, resident": () => metricOf(fleet.shards[0], "process_resident_memory_bytes"),
    "The oldest gateway, resident": () => metricOf(fleet.gateways[0], "process_resident_memory_bytes"),
    "Redis, without the feeds": () => storedBytes(servers.redis.url),
  };
  const faults = Object.entries(losslessFaults(fleet, servers));
  const samples: number[][] = [];
  const startMs = performance.now();
  for (let round = 0; performance.now() < startMs + minutes * 60_000; round++) {
    const [name, strike] = faults[round % faults.length];
    const struckMs = performance.now();
    await strike();
    await fleet.settled();
    const tookS = ((performance.now() - struckMs) / 1000).toFixed(1);
    console.log(
      `${round + 1}. ${name}: settled after ${tookS} s, ${audit.history.violations.length} violations`,
    );
    await sleep(Math.max(startMs + (round + 1) * FAULT_MS - performance.now(), 0));
    samples.push(await Promise.all(Object.values(gauges).map((read) => read())));
  }
  const violations = await audit.finish(PATIENCE_MS);
  const { deeds, events, censuses } = audit.history;
  console.log(
    `Checked ${deeds.length} commands and inputs, ${events.length} events and ${censuses} censuses.`,
  );
  return [...violations, ...growthIn(Object.keys(gauges), samples)];
}

function growthIn(names: readonly string[], samples: readonly number[][]): string[] {
  const rows = names.map((name, column) => {
    const series = samples.map((sample) => sample[column] / MEGABYTE);
    const parts = QUARTERS.map((at) =>
      series.slice((at * series.length) / 4, ((at + 1) * series.length) / 4),
    );
    return [name, ...parts.map((part) => part.sort((a, b) => a - b)[part.length >> 1])] as const;
  });
  printTable("Median memory in each quarter of the soak, in MiB", [
    ["", "1st", "2nd", "3rd", "4th"],
    ...rows,
  ]);
  return rows
    .filter(([, , , third, last]) => last > third * MAX_GROWTH)
    .map(([name]) => `memory grew: ${name}`);
}

async function metricOf({ url }: Member, name: string): Promise<number> {
  const text = await (await probe(`${url}/metrics`)).text();
  const value = new RegExp(`^${name}\\S* (\\S+)`, "m").exec(text)?.[1];
  if (value === undefined) throw new Error(`${url} has no metric ${name}`);
  return Number(value);
}

/** A feed grows until it reaches its limit, which takes longer than a soak. */
async function storedBytes(url: string): Promise<number> {
  const redis = new Redis(url);
  const used = Number(/^used_memory:(\d+)/m.exec(await redis.info("memory"))?.[1]);
  const feeds = await Promise.all(
    ZONES.map((zone) => redis.memory("USAGE", `droveway:feed:${zone}`, "SAMPLES", 0)),
  );
  redis.disconnect();
  return feeds.reduce((rest, bytes) => rest - bytes, used);
}
