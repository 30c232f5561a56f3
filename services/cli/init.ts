import type { Command } from "commander";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("start a world of your own, with a Tiled map, a custom brain and a scenario")
    .argument("<DIR>", "the folder to put it in; no file is ever overwritten")
    .action(init);
}

async function init(folder: string): Promise<void> {
  const { scaffold } = await import("../../libs/load/scaffold.ts");
  const names = scaffold(folder);
  const inShell = (path: string): string => (/^[\w./:@\\-]+$/.test(path) ? path : `"${path}"`);
  const lines = [
    `Made a world in ${folder}:`,
    ...names.map((name) => `  ${name}`),
    "",
    "Test its brain, and then run it. While it runs, each file that you save reaches the living NPCs.",
    `  npx droveway simulate ${inShell(`${folder.replace(/[/\\]$/, "")}/scenario.yaml`)}`,
    `  npx droveway dev ${inShell(folder)}`,
  ];
  process.stdout.write(`${lines.join("\n")}\n`);
}
