import type { Command } from "commander";
import type { WorldOptions } from "../../libs/load/index.ts";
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
  const { changeWorld, checkIsExample, withStore } = await import("./stored-world.ts");
  const world = await openWorld(path, options);
  await withStore(async (store) => {
    if (path === undefined) await checkIsExample(store, world.content, "apply");
    await changeWorld(store, world, { dryRun: options.dryRun });
  });
}
