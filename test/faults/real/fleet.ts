import { type Backend, connectBackend } from "../../../libs/backend/connect.ts";
import { silentLog } from "../../../libs/ports/log.ts";
import type { Survey } from "../../../libs/ports/store.ts";
import { launch, SECRET_VARIABLES } from "../../support/cluster.ts";
import { eventually, onCleanUp, type Running } from "../../support/processes.ts";

/** How long the world gets to recover. */
export const PATIENCE_MS = 60_000;
/** Loading its code takes a process a second of CPU, which a crowded machine is slow to give. */
const START_MS = 240_000;

export interface Member {
  readonly running: Running;
  readonly url: string;
}

/** Real shard and gateway processes on loopback, and this process's own link to their servers. */
export class Fleet {
  readonly env: Record<string, string>;
  readonly backend: Backend;
  /** The oldest first. */
  readonly shards: Member[] = [];
  readonly gateways: Member[] = [];
  private readonly world: readonly string[];

  constructor(env: Record<string, string>, world: readonly string[]) {
    this.env = { ...env, ...SECRET_VARIABLES };
    this.world = world;
    this.backend = connectBackend(env, silentLog);
    onCleanUp(() => this.backend.close());
  }

  async add(kind: "shard" | "gateway"): Promise<Member> {
    const { running, url, started } = await launch(kind, this.world, this.env);
    const member = { running, url };
    const members = kind === "shard" ? this.shards : this.gateways;
    members.push(member);
    void running.exited.then(() => members.splice(members.indexOf(member), 1));
    await started(START_MS);
    return member;
  }

  /** Waits until every process is ready, each shard has regions, and each region is ticking where it should. */
  settled(): Promise<Survey> {
    return eventually(async () => {
      const before = await this.backend.store.survey();
      const probes = [...this.shards, ...this.gateways].map(({ url }) => probe(`${url}/readyz`));
      for (const answer of await Promise.all(probes))
        if (!answer.ok) throw new Error(`Not ready: ${await answer.text()}`);
      return eventually(() => this.tickedSince(before), 2000);
    }, PATIENCE_MS);
  }

  private async tickedSince(before: Survey): Promise<Survey> {
    const survey = await this.backend.store.survey();
    const owners = new Set(survey.regions.map(({ owner }) => owner));
    const isSteady = survey.regions.every(
      ({ epoch, tick }, region) =>
        epoch === before.regions[region].epoch && tick > before.regions[region].tick,
    );
    if (isSteady && !owners.has(null) && owners.size === this.shards.length) return survey;
    throw new Error(`The regions have not settled: ${JSON.stringify(survey.regions)}`);
  }
}

export function probe(url: string): Promise<Response> {
  return fetch(url, { signal: AbortSignal.timeout(10_000) });
}

export async function idOfShard({ url }: Member): Promise<string> {
  return (await (await probe(`${url}/healthz`)).json()).shard;
}
