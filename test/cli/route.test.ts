import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, expect, it, vi } from "vitest";
import { addRoute } from "../../services/cli/route.ts";
import { temporaryFolder } from "../support/processes.ts";

const MAP = "type octile\nheight 2\nwidth 5\nmap\n.@.@.\n...@.\n";
const AROUND = '{"length":4,"points":[[0,0],[0,1],[2,1],[2,0]]}\n';

afterEach(() => vi.restoreAllMocks());

async function route(scen: string, ...flags: string[]) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "a.map"), MAP);
  writeFileSync(join(folder, "a.scen"), scen);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      printed[stream] += text;
      return true;
    });
  }
  const program = new Command();
  addRoute(program);
  const args = ["route", join(folder, "a.map"), "--scen", join(folder, "a.scen"), ...flags];
  await program.parseAsync(args, { from: "user" });
  return printed;
}

it.each([
  "version 1\n0\ta.map\t5\t2\t0\t0\t2\t0\t4.00000000\n",
  "\uFEFFversion 1.0\r\n\r\n 0  my maps/a.map 5 2 0 0 2 0 4,0 \r\n\r\n",
  "0 a.map 5 2 0 0 2 0 inf",
])("prints a route with its start, given %j", async (scen) => {
  expect(await route(scen, "--json")).toEqual({ stdout: AROUND, stderr: "" });
});

it("has no length for an end that is cut off, blocked or off the map", async () => {
  const ends = ["0 0 4 0", "0 0 1 0", "1 0 0 0", "0 0 5 0", "-1 0 0 0"];
  const { stdout } = await route(ends.map((pair) => `0 a.map 5 2 ${pair} 0\n`).join(""), "--json");
  expect(stdout).toBe('{"length":null}\n'.repeat(ends.length));
});

it("summarises for a reader", async () => {
  const { stdout } = await route("version 1\n0 a.map 5 2 0 0 2 0 4\n0 a.map 5 2 0 0 4 0 0\n");
  expect(stdout).toContain("2, of which 1 with no route");
  expect(stdout).toContain("100.0% of the optimum");
});

it("warns of queries that were made for another map", async () => {
  const { stdout, stderr } = await route("version 1\n0 b.map 9 9 0 0 2 0 4\n", "--json");
  expect(stdout).toBe(AROUND);
  expect(stderr).toContain("a.scen:2: this query is for a map of 9 x 9 tiles, not 5 x 2");
});

it.each([
  ["", "a.scen:1: the file is empty"],
  ["version 2\n", 'a.scen:1: "version 2" is not known'],
  ["version 1\r\n\r\n0 a.map 5 2 0 0\r\n", "a.scen:3: the line has 6 of the 9 columns"],
  ["0 a.map 5 2 0 0 2 0 4 7", "a.scen:1: the line has more than 9 columns"],
  ["0 a.map 5 2 0 0 two 0 4", 'a.scen:1: the goal x "two" is not a whole number'],
  ["0 a.map 5 2 0 0 2 0 far", 'a.scen:1: the optimal length "far" is not a number'],
])("refuses %j", async (scen, message) => {
  await expect(route(scen, "--json")).rejects.toThrow(message);
});
