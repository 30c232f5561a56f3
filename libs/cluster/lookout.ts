import type { Store, Survey } from "../ports/store.ts";
import { World } from "../sim/world.ts";
import { Complaints, causeOf } from "./complaints.ts";
import { differences, manifestOf } from "./manifest.ts";
import { StoreTime } from "./store-time.ts";
import type { Surroundings } from "./surroundings.ts";

const SURVEY_MS = 250;
const STALE_MS = 5000;

interface Watcher {
  /** What to announce with each survey. */
  announcement?(): Parameters<Store["survey"]>[0];
  /** The generation or the content is another now. All that was known of the world is void. */
  onChange(): void;
  onSurvey?(survey: Survey): void;
}

/** Keeps a process abreast of the cluster: the store's clock, the generation, the content and the leases. */
export class Lookout {
  survey: Survey | null = null;
  /** Null while there is no world, or one with other content. */
  generation: string | null = null;
  world: World;
  manifest: string;
  /** The files of content that was applied while the process ran. */
  bundle: Uint8Array | undefined;
  /** Why the process cannot serve the stored world, if it cannot. */
  trouble: string | null = "the store has not answered yet";
  private readonly surroundings: Surroundings;
  private readonly watcher: Watcher;
  private readonly time: StoreTime;
  private readonly complaints: Complaints;
  /** Only a process that has served the world follows a change of its content. */
  private hasServed = false;
  private refusedManifest = "";
  private phase: "waiting" | "looking" | "looking-again" | "stopped" = "waiting";
  private cancel = (): void => {};

  constructor(surroundings: Surroundings, watcher: Watcher) {
    this.surroundings = surroundings;
    this.watcher = watcher;
    this.time = new StoreTime(surroundings.clock);
    this.complaints = new Complaints(
      surroundings,
      "cannot read the world from the store, so this process is not ready",
    );
    this.world = new World(surroundings.content);
    this.manifest = manifestOf(surroundings.content);
  }

  get isReady(): boolean {
    const { bus, store } = this.surroundings;
    return this.trouble === null && bus.connected && store.connected && this.time.silenceMs < STALE_MS;
  }

  /** The time since tick 0, by the store's clock. */
  worldMs(): number {
    return this.time.nowMs() - (this.survey?.world?.originMs ?? 0);
  }

  /** Surveys now, and then at intervals. */
  refresh(): void {
    if (this.phase === "looking") this.phase = "looking-again";
    if (this.phase !== "waiting") return;
    this.cancel();
    this.phase = "looking";
    void this.look().then(() => {
      if (this.phase === "stopped") return;
      const isWanted = this.phase === "looking-again";
      this.phase = "waiting";
      if (isWanted) this.refresh();
      else this.cancel = this.surroundings.clock.after(SURVEY_MS, () => this.refresh());
    });
  }

  stop(): void {
    this.phase = "stopped";
    this.cancel();
  }

  /** The store has lost what it acknowledged. A new generation makes every process reload what is left. */
  async rewind(generation: string): Promise<void> {
    const { store, log } = this.surroundings;
    const renewed = await store.renew(generation, 0);
    if (renewed !== null) log.error({}, "the store was rolled back, so the world rewinds to what it holds");
    this.refresh();
  }

  private async look(): Promise<void> {
    let survey: Survey;
    try {
      survey = await this.surroundings.store.survey(this.watcher.announcement?.());
      if (survey.world && hasGoneBack(this.survey, survey)) return await this.rewind(survey.world.generation);
      if (survey.world?.generation !== this.survey?.world?.generation) this.time.forget();
      this.time.hear(survey.nowMs);
      await this.followContent(survey);
    } catch (error) {
      this.complaints.note(error);
      this.trouble = causeOf(error);
      return;
    }
    this.complaints.clear();
    if (this.phase !== "stopped") this.adopt(survey);
  }

  private async followContent({ world }: Survey): Promise<void> {
    const { store, loadBundle, log } = this.surroundings;
    if (!world || world.manifest === this.manifest || world.manifest === this.refusedManifest) return;
    const bundle = this.hasServed && loadBundle ? await store.bundle() : null;
    const content = bundle && (await loadBundle?.(bundle));
    if (content) {
      this.bundle = bundle;
      this.world = new World(content);
      this.manifest = manifestOf(content);
      this.setGeneration(null);
      log.info({}, "loaded the content that was applied to the world");
    }
    if (world.manifest === this.manifest) return;
    this.refusedManifest = world.manifest;
    log.error(
      { differences: differences(world.manifest, this.manifest) },
      "the stored world has other content, so this process serves nothing. Start it with the same content, " +
        'or put this content on the world with "droveway apply WORLD", or start over with "droveway reset WORLD"',
    );
  }

  private adopt(survey: Survey): void {
    const { world } = survey;
    const matches = world?.manifest === this.manifest;
    this.survey = survey;
    this.trouble = world ? "the stored world has other content" : "no shard has founded the world yet";
    if (matches) this.trouble = null;
    this.hasServed ||= matches;
    if (matches) this.refusedManifest = "";
    this.setGeneration(world && matches ? world.generation : null);
    this.watcher.onSurvey?.(survey);
  }

  private setGeneration(generation: string | null): void {
    if (generation === this.generation) return;
    this.generation = generation;
    this.watcher.onChange();
  }
}

/** Within one generation, a region's epoch and tick only rise. */
function hasGoneBack(before: Survey | null, { world, regions }: Survey): boolean {
  if (!before || before.world?.generation !== world?.generation) return false;
  return before.regions.some(({ epoch, tick }, at) => regions[at].epoch < epoch || regions[at].tick < tick);
}
