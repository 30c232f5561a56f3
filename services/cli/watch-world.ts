import { systemClock as clock } from "../../libs/backend/system-clock.ts";
import { applyContent } from "../../libs/cluster/apply.ts";
import { type LoadedWorld, loadWorld, type WorldOptions } from "../../libs/load/index.ts";
import { Saves } from "../../libs/load/saves.ts";
import type { LocalCluster } from "../../libs/local/local-cluster.ts";
import type { WorldContent } from "../../libs/sim/content.ts";
import { mapPart } from "../../libs/sim/layout.ts";
import { describeProblem, InputError } from "../../libs/world/problems.ts";
import { describeCounts } from "./applied.ts";
import { printWarnings } from "./options.ts";
import { prepared } from "./process.ts";
import { WIPE } from "./status-line.ts";

const LOOK_MS = 60;

/** Puts each saved edit of a world on the cluster that runs it in this process. */
export class WorldWatcher {
  private readonly path: string | undefined;
  private readonly options: WorldOptions;
  private readonly saves: Saves;
  private content: WorldContent;
  private warnings: readonly string[];
  private isBroken = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(path: string | undefined, options: WorldOptions, world: LoadedWorld) {
    this.path = path;
    this.options = options;
    this.saves = new Saves(world.files, performance.timeOrigin);
    this.content = world.content;
    this.warnings = world.warnings.map(describeProblem);
  }

  /** The cluster's `loadBundle`. Its shards share the content that was loaded here. */
  readonly loadBundle = async (): Promise<WorldContent> => this.content;

  start(cluster: LocalCluster): void {
    this.timer = setTimeout(async () => {
      // Only a router that has served the world follows an edit.
      if (cluster.router.ready && this.saves.hasSettled())
        await this.reload(cluster).catch((error) => this.complain(error));
      if (this.timer) this.start(cluster);
    }, LOOK_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async reload({ store, router, hosts }: LocalCluster): Promise<void> {
    const world = await loadWorld(this.path, this.options, this.saves.reread());
    const old = this.content;
    const content = prepared(withOldTerrain(world.content, old));
    this.content = content;
    const change = { clock, store, content, bundle: world.bundle(), loadBundle: async () => old };
    const applied = await applyContent(change).catch((error) => {
      this.content = old;
      throw error;
    });
    router.refresh();
    for (const { lookout } of hosts.values()) lookout.refresh();

    if (applied.result === "rewritten") {
      say(process.stdout, `Reloaded: ${applied.differences.join(", ")}. Units: ${describeCounts(applied)}.`);
    } else {
      this.content = old;
      if (this.isBroken) say(process.stdout, "Reloaded: the world is as it was.");
    }
    this.isBroken = false;
    printWarnings(world.warnings.filter((warning) => !this.warnings.includes(describeProblem(warning))));
    this.warnings = world.warnings.map(describeProblem);
  }

  private complain(error: Error): void {
    this.isBroken = true;
    const cause = error instanceof InputError ? error.message : error.stack;
    say(process.stderr, `${cause}\nThe edit was not loaded, and the old content runs on.`);
  }
}

/** A map that is as it was keeps its tables for long routes, which are slow to make. */
function withOldTerrain(content: WorldContent, old: WorldContent): WorldContent {
  const zones = content.zones.map((zone) => {
    const map = mapPart(zone.name);
    const same =
      content.fingerprints[map] === old.fingerprints[map] && old.zones.find(({ name }) => name === zone.name);
    return same ? { ...zone, terrain: same.terrain } : zone;
  });
  return { ...content, zones };
}

/** In a terminal it takes the place of the status line. */
function say(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${stream.isTTY ? WIPE : ""}${text}\n`);
}
