import { loadWorld } from "../../libs/load/index.ts";
import { startProgram } from "../support/processes.ts";
import { itinerariesOf } from "./players.ts";
import { RUN_TICKS, WARM_TICKS } from "./shards.ts";
import type { Stage } from "./stages.ts";

/** Runs the same stage on Yuka and Colyseus's schema, in a process of their own and as fast as they can. */
export async function measurePeers(stage: Stage) {
  const { content } = await loadWorld(stage.world, stage);
  const itineraries = itinerariesOf(stage, content.zones[0].terrain, WARM_TICKS + RUN_TICKS);
  const peer = startProgram(process.execPath, ["--expose-gc", "test/bench/peers/run.js"]);
  peer.stdin.end(JSON.stringify({ stage, itineraries, warmTicks: WARM_TICKS, runTicks: RUN_TICKS }));
  if ((await peer.exited) !== 0) throw new Error(`the peers failed:\n${peer.output}`);
  return JSON.parse(peer.stdout);
}
