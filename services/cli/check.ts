import type { Command } from "commander";
import type { WorldOptions } from "../../libs/load/index.ts";
import { printWarnings, takesWorld } from "./options.ts";

interface CheckOptions extends WorldOptions {
  readonly json?: boolean;
  readonly picture?: string;
}

export function addCheck(program: Command): void {
  takesWorld(program.command("check"))
    .description("validate a world and summarise it")
    .option("--json", "print the summary as JSON")
    .option("--picture <FILE>", "draw the walls, spawns, patrols and regions to a PNG file")
    .action(check);
}

async function check(path: string | undefined, options: CheckOptions): Promise<void> {
  const { loadWorld } = await import("../../libs/load/index.ts");
  const { describeSummary, summarise } = await import("./summary.ts");
  const world = await loadWorld(path, options);
  printWarnings(world.warnings, Infinity);
  if (options.picture !== undefined) {
    const { savePicture } = await import("./picture/index.ts");
    process.stderr.write(savePicture(world.content, options.picture));
  }
  const summary = summarise(world.content);
  process.stdout.write(`${options.json ? JSON.stringify(summary) : describeSummary(summary, world)}\n`);
}
