import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runScenario } from "../../libs/testing/index.ts";

const folder = import.meta.dirname;
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
  file.endsWith(".yaml"),
);

test.each(files.sort())("%s holds on one region and on many", async (file) => {
  const whole = await runScenario(join(folder, file), { region: 64 });
  const cut = await runScenario(join(folder, file), { region: 8, shards: 3 });
  // A command that was refused by accident could leave a scenario with nothing to test.
  expect([...whole.rejections, ...cut.rejections]).toEqual([]);
  // A crash stops the regions of one shard, so there the partition shows.
  if (!file.startsWith("crash")) expect(cut.hash).toBe(whole.hash);
});
