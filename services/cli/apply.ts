import type { Command } from "commander";
import type { WorldOptions } from "../../libs/load/index.ts";
import type { Store } from "../../libs/ports/store.ts";
import type { WorldContent } from "../../libs/sim/content.ts";
import { mapPart } from "../../libs/sim/layout.ts";
import { InputError } from "../../libs/world/problems.ts";
import { openWorld, takesWorld } from "./options.ts";

interface ApplyOptions extends WorldOptions {
  readonly dryRun?: boolean;
}

export function addApply(program: Command): void {
  takesWorld(program.command("apply"))
    .description("put changed content on a live world; it reads REDIS_URL")
    .option("--dry-run", "show what would happen, and change nothing")
    .action(apply);
}

async function apply(path: string | undefined, options: ApplyOptions): Promise<void> {
  const { changeWorld, withStore } = await import("./stored-world.ts");
  const world = await openWorld(path, options);
  await withStore(async (store) => {
    if (path === undefined) await checkIsExample(store, world.content);
    await changeWorld(store, world, { dryRun: options.dryRun });
  });
}

/** A forgotten argument must not turn a game's own world into the example. */
async function checkIsExample(store: Store, example: WorldContent): Promise<void> {
  const { fingerprintsIn } = await import("../../libs/cluster/manifest.ts");
  const { world } = await store.survey();
  if (!world || mapPart(example.zones[0].name) in fingerprintsIn(world.manifest)) return;
  throw new InputError({
    message: "no WORLD was named, and the stored world is not the example",
    fix: "Name the content to put on it: droveway apply WORLD.",
  });
}
