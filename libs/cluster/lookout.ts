import type { Store, Survey } from "../ports/store.ts";
import { World } from "../sim/world.ts";
import { differences, manifestOf } from "./manifest.ts";
import type { Surroundings } from "./surroundings.ts";

const SURVEY_MS = 250;
const CLOCK_SAMPLES = 20;
const STALE_MS = 5000;

export interface Watcher {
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
  private readonly offsetsMs: number[] = [];
  private offsetMs = 0;
  private heardMs = 0;
  /** Only a process that has served the world follows a change of its content. */
  private hasServed = false;
  private refusedManifest = "";
  private phase: "waiting" | "looking" | "looking-again" | "stopped" = "waiting";
  private cancel = (): void => {};

  constructor(surroundings: Surroundings, watcher: Watcher) {
    this.surroundings = surroundings;
    this.watcher = watcher;
    this.world = new World(surroundings.content);
    this.manifest = manifestOf(surroundings.content);
  }

  get isReady(): boolean {
    const { clock, bus, store } = this.surroundings;
    return (
      this.generation !== null && bus.connected && store.connected && clock.nowMs() - this.heardMs < STALE_MS
    );
  }

  /** The time since tick 0, by the store's clock. */
  worldMs(): number {
    return this.surroundings.clock.nowMs() + this.offsetMs - (this.survey?.world?.originMs ?? 0);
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

  private async look(): Promise<void> {
    const { store, log } = this.surroundings;
    let survey: Survey;
    try {
      survey = await store.survey(this.watcher.announcement?.());
      this.setClock(survey);
      await this.followContent(survey);
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      // The store itself says when it is away.
      if (store.connected && cause !== this.trouble) log.warn({ cause }, "cannot survey the cluster");
      this.trouble = cause;
      return;
    }
    if (this.phase !== "stopped") this.adopt(survey);
  }

  /** A reply can only be late, so the sample that makes the store's clock the latest is the truest. */
  private setClock({ nowMs }: Survey): void {
    this.heardMs = this.surroundings.clock.nowMs();
    if (this.offsetsMs.push(nowMs - this.heardMs) > CLOCK_SAMPLES) this.offsetsMs.shift();
    this.offsetMs = Math.max(...this.offsetsMs);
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
        'or put this content on the world with "droveway apply", or wipe the world with "droveway reset"',
    );
  }

  private adopt(survey: Survey): void {
    const { world } = survey;
    const matches = world?.manifest === this.manifest;
    this.survey = survey;
    this.trouble = !world
      ? "no shard has founded the world yet"
      : matches
        ? null
        : "the stored world has other content";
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
