export const PLAN_VERSION = 1;

/** Which shard should host each region. */
export interface Plan {
  readonly owners: readonly (string | null)[];
  readonly madeMs: number;
}

export const NO_PLAN: Plan = { owners: [], madeMs: 0 };

/** A plan can always be made anew, so one in another format counts as none. */
export function readPlan(text: string): Plan {
  if (text === "") return NO_PLAN;
  const { version, shards, owners, madeMs } = JSON.parse(text);
  if (version !== PLAN_VERSION) return NO_PLAN;
  return { owners: owners.map((index: number) => shards[index] ?? null), madeMs };
}

export function writePlan({ owners, madeMs }: Plan): string {
  const shards = [...new Set(owners)].filter((owner) => owner !== null);
  const indexes = owners.map((id) => shards.indexOf(id ?? ""));
  return JSON.stringify({ version: PLAN_VERSION, shards, owners: indexes, madeMs });
}
