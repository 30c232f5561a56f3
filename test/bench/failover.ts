import { setTimeout as sleep } from "node:timers/promises";
import type { Bus } from "../../libs/ports/bus.ts";
import { REGISTRARS } from "../../libs/protocol/atlas.ts";
import { decodeMessage, subjects } from "../../libs/protocol/messages.ts";
import { Fleet, idOfShard, PATIENCE_MS } from "../faults/real/fleet.ts";
import { eventually } from "../support/processes.ts";
import { startServers } from "../support/servers.ts";
import { patrol } from "./stages.ts";
import { printTable } from "./table.ts";

const ROUNDS = Number(process.env.DROVEWAY_BENCH_ROUNDS ?? 20);
const SHARDS = 3;
/** So that journals grow, and a fault does not always fall at the same point of a survey. */
const REST_MS = 2000;

/** The change of one region's owner, by when its frames came. Only a frame of a new tick counts. */
interface Handover {
  readonly region: number;
  readonly lastMs: number;
  readonly firstMs: number;
}

/** Kills, drains and adds shards under 100,000 NPCs, and times what a viewer of the frames sees. */
export async function benchFailover(): Promise<void> {
  const { world, populate } = patrol();
  const fleet = new Fleet((await startServers()).env, [world, "--populate", `${populate}`]);
  await Promise.all(Array.from({ length: SHARDS }, () => fleet.add("shard")));
  const handovers = watchHandovers(fleet.backend.bus, (await fleet.settled()).regions.length);

  /** Rests, makes a change, and gives the handovers that it led to. */
  async function after(change: () => Promise<unknown>): Promise<Handover[]> {
    await sleep(REST_MS * (1 + Math.random()));
    handovers.length = 0;
    await change();
    await fleet.settled();
    return handovers.splice(0);
  }
  const worstPause = (moves: Handover[]) => Math.max(...moves.map(({ firstMs, lastMs }) => firstMs - lastMs));

  const times = { kill: [] as number[], join: [] as number[], drain: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    let killedMs = 0;
    const takeovers = await after(async () => {
      const [victim] = fleet.shards;
      const [id, { regions }] = await Promise.all([idOfShard(victim), fleet.backend.store.survey()]);
      const orphans = regions.flatMap(({ owner }, region) =>
        owner === id && region >= REGISTRARS ? region : [],
      );
      killedMs = performance.now();
      await victim.running.stop();
      await eventually(
        () => orphans.every((one) => handovers.some(({ region }) => region === one)),
        PATIENCE_MS,
      );
    });
    times.kill.push(Math.max(...takeovers.map(({ firstMs }) => firstMs - killedMs)));
    times.join.push(worstPause(await after(() => fleet.add("shard"))));
    times.drain.push(worstPause(await after(() => fleet.shards[0].running.stop("SIGTERM"))));
    await fleet.add("shard");
    await fleet.settled();
  }
  printTable(
    `Failover with 100,000 NPCs on three shards: each round's slowest region in ms, over ${ROUNDS} rounds`,
    [
      ["", "Median", "Worst", "Goal"],
      ["From kill -9 to a new frame", ...medianAndWorst(times.kill), 2000],
      ["Between two frames, when a shard joins", ...medianAndWorst(times.join), 150],
      ["Between two frames, when a shard drains", ...medianAndWorst(times.drain), 150],
    ],
  );
}

function watchHandovers(bus: Bus, regionCount: number): Handover[] {
  const handovers: Handover[] = [];
  for (let region = REGISTRARS; region < regionCount; region++) {
    let last: { epoch: number; ms: number } | undefined;
    bus.subscribe(subjects.frames(region), (bytes) => {
      const { message } = decodeMessage(bytes);
      if (message.kind !== "frame" || message.full) return;
      const ms = performance.now();
      if (last && message.epoch > last.epoch) handovers.push({ region, lastMs: last.ms, firstMs: ms });
      last = { epoch: message.epoch, ms };
    });
  }
  return handovers;
}

function medianAndWorst(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
}
