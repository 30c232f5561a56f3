import type { HostOptions } from "../../libs/host/host.ts";
import { loadWorldText, type TextOptions } from "../../libs/load/index.ts";
import { REGISTRARS } from "../../libs/protocol/atlas.ts";
import type { Command } from "../../libs/protocol/commands.ts";
import type { WorldEvent } from "../../libs/protocol/events.ts";
import { VirtualCluster } from "../faults/simulator/cluster.ts";
import { Dice } from "../support/dice.ts";
import { field } from "../support/worlds.ts";

/** An open zone in regions of 16 tiles. */
export function zone(columns: number, rows: number, spawns: object[] = []) {
  const map = field(columns * 16, rows * 16);
  return { map, region: 16, sight: 8, alwaysAwake: true, spawns };
}

/** A cluster in virtual time on a sound network, with one gateway and no shard yet. */
export async function stage(zones: object, options?: TextOptions & { npcs?: object }) {
  const npcs = { wolf: {}, rock: { brain: "still" }, ...options?.npcs };
  const { content } = await loadWorldText(JSON.stringify({ npcs, zones }), options);
  const events: WorldEvent[] = [];
  const cluster = new VirtualCluster(content, new Dice(1));
  const { router } = cluster.addGateway();
  const observer = { stored: (_, output) => void events.push(...output.events) };
  return {
    cluster,
    router,
    events,
    pass: (ms: number) => cluster.time.advance(ms),
    addShard: (more: Partial<HostOptions> = {}) => cluster.addShard({ observer, ...more }),
    command: (command: Command, key?: string) => cluster.complete(router.command(command, key)),
    census: () => cluster.complete(router.census()),
    /** Without the registrars. */
    regions: async () => (await cluster.store.survey()).regions.slice(REGISTRARS),
  };
}

/** How many regions each shard holds, the most first. */
export function shares(regions: readonly { owner: string | null }[]): number[] {
  const owners = regions.map(({ owner }) => owner);
  if (owners.includes(null)) throw new Error("a region has no owner");
  return [...new Set(owners)]
    .map((one) => owners.filter((owner) => owner === one).length)
    .sort((a, b) => b - a);
}
