import { type Clock, sleep } from "../../../libs/ports/clock.ts";
import type { WorldContent } from "../../../libs/sim/content.ts";
import { World } from "../../../libs/sim/world.ts";
import { Audit } from "../audit/audit.ts";
import { PLAYERS } from "../audit/cast.ts";
import { Player } from "../audit/player.ts";
import { isAtRest } from "../audit/rest.ts";
import { Dice } from "../dice.ts";
import { type Rigging, VirtualCluster } from "./cluster.ts";
import { Nemesis } from "./nemesis.ts";

const FAULTS_MS = 8000;
const RECOVERY_MS = 20_000;
const INPUT_MS = 200;

export interface Outcome {
  readonly violations: readonly string[];
  /** Each fault, with its time. */
  readonly story: readonly string[];
  /** How many commands and inputs were checked, and how many published events. */
  readonly deeds: number;
  readonly events: number;
}

/** Runs a world through the faults of one seed, heals it, and checks the promises. */
export async function runSeed(content: WorldContent, seed: number, rigging?: Rigging): Promise<Outcome> {
  const dice = new Dice(seed);
  const world = new World(content);
  const cluster = new VirtualCluster({ ...content, seed }, dice, rigging);
  const { time: clock, store, network, door, nameGeneration } = cluster;
  const players: Player[] = [];
  const audit = new Audit({
    ...{ clock, bus: network.bus, door, dice },
    regions: world.atlas.zones.flatMap(({ regions }) => regions),
    isAtRest: async () => players.every(({ isAnswered }) => isAnswered) && isAtRest(world, store),
  });
  const { history } = audit;
  cluster.nameGeneration = () => {
    const generation = nameGeneration();
    history.during(generation);
    return generation;
  };
  const story: string[] = [];
  const tell = (what: string): void => void story.push(`${`${clock.nowMs()}`.padStart(6)} ms  ${what}`);

  for (let count = dice.between(2, 3); count > 0; count--) cluster.addShard();
  for (const name of PLAYERS) {
    cluster.addGateway();
    players.push(new Player(name, audit, dice));
  }
  let isPlaying = true;
  void play(clock, () => {
    for (const player of players) {
      if (isPlaying) player.act();
      player.send(
        cluster.gateways.find((gateway) => gateway === player.gateway) ?? dice.pick(cluster.gateways),
      );
    }
  });
  audit.start();
  await cluster.complete(new Nemesis(cluster, history, dice, tell).rage(FAULTS_MS));
  isPlaying = false;
  const violations = await cluster.complete(audit.finish(RECOVERY_MS));
  tell("end");
  return { violations, story, deeds: history.deeds.length, events: history.events.length };
}

/** It ends with virtual time. */
async function play(clock: Clock, turn: () => void): Promise<void> {
  for (; ; await sleep(clock, INPUT_MS)) turn();
}
