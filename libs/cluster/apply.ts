import { sleep } from "../ports/clock.ts";
import type { Journal, StoredWorld, Survey } from "../ports/store.ts";
import { TICK_MS } from "../protocol/time.ts";
import { foundWorld } from "../region/founding.ts";
import { ForgottenWorld } from "../region/rewrite/forgotten.ts";
import { Rewrite, type Rewritten } from "../region/rewrite/index.ts";
import type { Outcome } from "../region/rewrite/report.ts";
import type { WorldContent } from "../sim/content.ts";
import { World } from "../sim/world.ts";
import { InputError, quote } from "../world/problems.ts";
import { differences, fingerprintsIn, manifestOf } from "./manifest.ts";
import type { Surroundings } from "./surroundings.ts";

/** The world stops for at most this long, even if the process that stopped it dies. */
const FREEZE_MS = { least: 3000, eachUnit: 0.05 };
const ATTEMPTS = 4;
const POLL_MS = 100;
const MAX_WAIT_MS = 120_000;

export interface Change extends Pick<Surroundings, "clock" | "store" | "content"> {
  readonly bundle: Uint8Array;
  /** Loads the content that the world has now. */
  readonly loadBundle: (bundle: Uint8Array) => Promise<WorldContent>;
  /** Zones that start over. Only their stored state may be damaged. */
  readonly wipe?: readonly string[] | "all";
  /** Works it all out, but neither stops nor changes the world. */
  readonly dryRun?: boolean;
  readonly onStep?: (doing: string) => void;
}

export interface Applied {
  readonly result: "founded" | "unchanged" | "rewritten";
  /** Such as `npc wolf differs`. */
  readonly differences: readonly string[];
  /** How many units each thing happened to. */
  readonly counts: ReadonlyMap<Outcome, number>;
  readonly warnings: readonly string[];
  readonly pauseMs: number;
}

const NOTHING = { differences: [], counts: new Map(), warnings: [], pauseMs: 0 };

/** Puts content on a world, running or not, all at once or not at all. Its processes follow by themselves. */
export async function applyContent(change: Change): Promise<Applied> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const survey = await thawed(change);
    const applied = await (survey.world
      ? replace(change, survey, survey.world, 2 ** attempt)
      : found(change));
    if (applied) return applied;
  }
  throw new Error("the world kept changing meanwhile, so nothing was applied");
}

async function thawed({ store, clock, onStep }: Change): Promise<Survey> {
  for (let waitedMs = 0; waitedMs < MAX_WAIT_MS; waitedMs += POLL_MS) {
    const survey = await store.survey();
    if (!survey.world?.frozen) return survey;
    if (waitedMs === 0) onStep?.("Waiting for another change to end");
    await sleep(clock, POLL_MS);
  }
  throw new Error("another process keeps the world stopped, so nothing was applied");
}

async function found({ store, content, bundle, dryRun }: Change): Promise<Applied | null> {
  const regions = foundWorld(new World(content));
  const installation = { replaces: null, manifest: manifestOf(content), bundle, regions, events: {} };
  return dryRun || (await store.install(installation)) ? { ...NOTHING, result: "founded" } : null;
}

/** Null if another process changed the world first, or the freeze ran out. */
async function replace(
  change: Change,
  survey: Survey,
  stored: StoredWorld,
  patience: number,
): Promise<Applied | null> {
  const { store, clock, content, bundle, wipe = [], dryRun, onStep } = change;
  const manifest = manifestOf(content);
  if (manifest === stored.manifest && wipe.length === 0) return { ...NOTHING, result: "unchanged" };
  onStep?.("Loading the stored content");
  const warnings: string[] = [];
  const after = new World(content);
  const before = manifest === stored.manifest ? after : await recall(change, stored, warnings);
  const wiped = new Set(
    wipe === "all" ? [before, after].flatMap(({ atlas }) => atlas.zones.map(({ name }) => name)) : wipe,
  );
  const rewrite = new Rewrite(before, after, wiped);

  const units = survey.regions.reduce((sum, region) => sum + region.units, rewrite.declaredCount);
  const frozenMs = Math.ceil(patience * (FREEZE_MS.least + units * FREEZE_MS.eachUnit));
  onStep?.("Rewriting the stored units");
  const startMs = clock.nowMs();
  const generation = dryRun ? stored.generation : await store.renew(stored.generation, frozenMs);
  if (generation === null) return null;
  try {
    const [read, { nowMs }] = await Promise.all([store.read(), store.survey()]);
    if (read?.generation !== generation) return null;
    const { regions, report, damage } = rewrite.run(
      read.journals,
      latestTick(read.journals, nowMs - stored.originMs),
    );
    if (wipe !== "all") warnings.push(...judge(damage, before, wiped));
    const events = Object.fromEntries(report.events);
    if (!dryRun && !(await store.install({ replaces: generation, manifest, bundle, regions, events })))
      return null;
    const pauseMs = dryRun ? 0 : clock.nowMs() - startMs;
    return {
      result: "rewritten",
      differences: differences(stored.manifest, manifest),
      counts: report.counts,
      warnings,
      pauseMs,
    };
  } catch (error) {
    // If this fails too, the freeze runs out.
    if (!dryRun) await store.renew(generation, 0).catch(() => null);
    throw error;
  }
}

function latestTick(journals: readonly Journal[], worldMs: number): number {
  return journals.reduce((latest, { tick }) => Math.max(latest, tick), Math.floor(worldMs / TICK_MS));
}

/** The world as it was stored, or a stand-in if its content no longer loads as it did. */
async function recall(
  { store, loadBundle, wipe }: Change,
  stored: StoredWorld,
  warnings: string[],
): Promise<World> {
  const bundle = await store.bundle();
  const content = await loadBundle(bundle ?? new Uint8Array()).catch((error: Error) => error);
  if (!(content instanceof Error) && manifestOf(content) === stored.manifest) return new World(content);
  const cause = content instanceof Error ? content.message.split("\n")[0] : "it gives other fingerprints";
  if (wipe !== "all")
    warnings.push(`the stored content no longer loads, so every brain starts afresh (${cause})`);
  return new ForgottenWorld(fingerprintsIn(stored.manifest));
}

/** Damaged state is only ever given up by a reset that names its zone. Any reset rebuilds a registrar. */
function judge(damage: Rewritten["damage"], { atlas }: World, wiped: ReadonlySet<string>): string[] {
  const zoneOf = (region: number): string | undefined => atlas.zoneOf(region)?.name;
  const kept = damage.filter(({ region }) => !wiped.has(zoneOf(region) ?? [...wiped][0]));
  if (kept.length === 0) return damage.map(({ message }) => `${message}, and it was wiped`);
  const zones = [...new Set([...wiped, ...damage.flatMap(({ region }) => zoneOf(region) ?? [])])];
  const reset = zones.length > 0 ? `droveway reset --zones ${zones.join(",")}` : "droveway reset";
  const fix = `Nothing was changed. Restore Redis from a backup, or wipe it with ${quote(reset)}.`;
  throw new InputError({ message: kept[0].message, fix });
}
