import { randomBytes } from "node:crypto";
import { chmodSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { describe, expect, test } from "vitest";
import { Api } from "../../libs/client/index.ts";
import { sharedBy } from "../support/pasture.ts";
import {
  eventually,
  freePort,
  onCleanUp,
  ROOT,
  runDroveway,
  startDroveway,
  startProgram,
  temporaryFolder,
} from "../support/processes.ts";
import { BUILD_MS, compose, docker, hasDocker, IMAGE } from "./docker.ts";

const BOTS = 10;

/** The real compose file, under a name of its own and with the .env that the script writes for a newcomer. */
async function newProject(...world) {
  const folder = temporaryFolder();
  const script = join(folder, "deploy/make-env.mjs");
  cpSync(join(ROOT, "deploy/make-env.js"), script);
  expect(await startProgram(process.execPath, [script, ...world]).exited).toBe(0);
  const env = parseEnv(readFileSync(join(folder, ".env"), "utf8"));
  const port = await freePort();
  Object.assign(process.env, { DROVEWAY_PORT: `${port}`, DROVEWAY_IMAGE: IMAGE });
  const name = `droveway-test-${randomBytes(4).toString("hex")}`;
  const flags = ["--file", "docker-compose.yml", "--project-name", name, "--env-file", join(folder, ".env")];
  const run = (...args) => compose(...flags, ...args);
  const down = () => run("down", "--volumes", "--timeout", "0");
  onCleanUp(down);
  const url = `http://127.0.0.1:${port}`;
  return { run, down, env, url, api: new Api({ url, token: env.DROVEWAY_ADMIN_TOKEN }) };
}

/** Prometheus publishes no port, so the gateway's container asks it. */
async function prometheusSays(run, query) {
  const url = `http://prometheus:9090/api/v1/query?query=${encodeURIComponent(query)}`;
  const script = "fetch(process.argv[1]).then((reply) => reply.text()).then(console.log)";
  const { data } = JSON.parse(
    await docker("exec", await run("ps", "-q", "gateway"), "node", "-e", script, url),
  );
  return Number(data.result[0]?.value[1]);
}

async function npcIds(api) {
  const { units } = await api.units("frontier", { limit: 10_000 });
  return units.filter(({ npc }) => npc !== null).map(({ id }) => id);
}

describe.runIf(await hasDocker())("docker-compose.yml", { timeout: BUILD_MS }, () => {
  test("publishes only the gateway and Grafana, on loopback, and will not start without secrets", async () => {
    const { run } = await newProject();
    const { services } = JSON.parse(await run("config", "--format", "json"));
    const published = Object.entries(services).flatMap(([name, { ports = [] }]) =>
      ports.map(({ host_ip }) => `${name} ${host_ip}`),
    );
    expect(published).toEqual(["gateway 127.0.0.1", "grafana 127.0.0.1"]);
    await expect(compose("--env-file", "/dev/null", "config")).rejects.toThrow("node deploy/make-env.js");
  });

  test("scales a zone from 1 to 3 to 1 under bots, and loses no unit and no client", async () => {
    const { run, down, env, url, api } = await newProject();
    const up = (...args) =>
      run("up", "--wait", ...args, "gateway", "shard-frontier", "shard-crypt", "shard", "prometheus");
    await up("--build");
    await sharedBy(api, 1, "frontier");
    await sharedBy(api, 1, "crypt");
    const npcs = await npcIds(api);
    expect(npcs.length).toBeGreaterThan(100);
    const bots = startDroveway(["bots", "--url", url, "--count", `${BOTS}`, "--run", "5m", "--json"], {
      env,
    });
    await eventually(async () => expect((await api.census()).players).toBe(BOTS), 60_000);

    await up("--scale", "shard-frontier=3");
    await sharedBy(api, 3, "frontier");
    const scraped = () => prometheusSays(run, 'sum(up{job="droveway-shard"})');
    await eventually(async () => expect(await scraped()).toBe(4), 60_000);
    expect(await prometheusSays(run, 'sum(droveway_clients{role="player"})')).toBe(BOTS);
    expect(await npcIds(api)).toEqual(npcs);

    await up("--scale", "shard-frontier=1");
    await sharedBy(api, 1, "frontier");
    expect(await npcIds(api)).toEqual(npcs);
    expect((await api.census()).players).toBe(BOTS);
    expect(await bots.stop("SIGINT")).toBe(0);
    const report = JSON.parse(bots.stdout);
    expect(report).toMatchObject({ playing: BOTS, disconnects: 0 });
    expect(report.moves).toBeGreaterThan(BOTS);
    await down();
  });

  test("runs a newcomer's own world, with its brain, and keeps it over a restart", async () => {
    const world = temporaryFolder();
    expect((await runDroveway(["init", world])).code).toBe(0);
    chmodSync(world, 0o755);
    const { run, api } = await newProject(world);
    await run("up", "--detach", "gateway", "shard", "shard-frontier");
    const [{ name: zone }] = await eventually(() => api.zones(), 60_000);
    await eventually(async () => expect(await api.shards()).toHaveLength(2), 60_000);
    const arrival = { do: "join", name: "ada", area: [0, 0, 8, 8] };
    await eventually(async () =>
      expect(await api.command(zone, arrival, "once")).toMatchObject({ ok: true }),
    );
    await eventually(() => api.unit(zone, "ada"));

    await run("down");
    await run("up", "--detach", "gateway", "shard");
    await eventually(async () => expect(await api.unit(zone, "ada")).toMatchObject({ name: "ada" }), 60_000);
  });
});
