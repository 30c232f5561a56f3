import { randomUUID } from "node:crypto";
import { GenericContainer, Network, type StartedNetwork, Wait } from "testcontainers";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Api } from "../../libs/client/index.ts";
import { PASTURE, SHEEP, sharedBy, WOLF_HOME } from "../support/pasture.ts";
import { eventually, onCleanUp } from "../support/processes.ts";
import { NATS, REDIS } from "../support/servers.ts";
import { BUILD_MS, buildImage, docker, hasDocker, IMAGE, inspect } from "./docker.ts";

const token = randomUUID();
let network: StartedNetwork;
let api: Api;
const shards = new Map();
const logs = [];

async function start(container) {
  const started = await container
    .withNetwork(network)
    .withLogConsumer((stream) => stream.on("data", (line) => logs.push(line)))
    .withStartupTimeout(60_000)
    .start();
  onCleanUp(() => docker("rm", "--force", "--volumes", started.getId()));
  return started;
}

function startServer({ image, program, args, ready }, name, port) {
  const container = new GenericContainer(image).withEntrypoint([program]).withCommand(args("0.0.0.0", port));
  return start(container.withNetworkAliases(name).withWaitStrategy(Wait.forLogMessage(ready)));
}

function droveway(command) {
  return new GenericContainer(IMAGE)
    .withCommand([command, "/tmp/world.yaml"])
    .withCopyContentToContainer([{ content: PASTURE, target: "/tmp/world.yaml", mode: 0o644 }])
    .withEnvironment({ REDIS_URL: "redis://redis", NATS_URL: "nats://nats" })
    .withWaitStrategy(Wait.forLogMessage(/has started/));
}

async function startShard(name) {
  shards.set(name, (await start(droveway("shard").withHostname(name))).getId());
}

/** The container of a shard, whose id starts with its host's name. */
const containerOf = (owner) => shards.get(owner.split("-")[0]);

const sheep = async () => (await api.units("main")).units.filter(({ npc }) => npc === "sheep");

/** Gives each sheep a wound of 1, and checks that every one is there once, with all its wounds so far. */
async function woundEverySheep() {
  const before = await sheep();
  expect(before).toHaveLength(SHEEP);
  const wound = ({ id }) => {
    const key = randomUUID();
    return eventually(async () => (await api.command("main", { do: "damage", unit: id, amount: 1 }, key)).ok);
  };
  const wounded = Promise.all(before.map(wound));
  return async () => {
    await wounded;
    const after = (await sheep()).map(({ id, health }) => ({ id, health }));
    expect(after).toEqual(before.map(({ id, health }) => ({ id, health: health - 1 })));
  };
}

describe.runIf(await hasDocker())("Redis, NATS, two shards and a gateway, as containers", () => {
  beforeAll(async () => {
    await buildImage();
    network = await new Network().start();
    onCleanUp(() => network.stop());
    const secrets = { DROVEWAY_ADMIN_TOKEN: token, DROVEWAY_JWT_SECRET: randomUUID() };
    const [gateway] = await Promise.all([
      start(droveway("gateway").withEnvironment(secrets).withExposedPorts(7350)),
      startServer(REDIS, "redis", 6379),
      startServer(NATS, "nats", 4222),
      startShard("ash"),
      startShard("birch"),
    ]);
    api = new Api({ url: `http://${gateway.getHost()}:${gateway.getMappedPort(7350)}`, token });
    await eventually(() => api.request("/readyz"), 60_000);
  }, BUILD_MS);

  beforeEach(({ onTestFailed }) => onTestFailed(() => void process.stderr.write(logs.splice(0).join(""))));

  test("a wolf chases a player into the other container, leashes, and walks home healed", async () => {
    await sharedBy(api, 2);
    const wolf = () => api.unit("main", "wolf");
    await api.command("main", { do: "join", name: "ada", at: [29, 4], health: 10_000, speed: 4 });
    await eventually(() => api.unit("main", "ada"));
    await api.command("main", { do: "damage", unit: "wolf", amount: 30, by: "ada" });
    await api.command("main", { do: "move", unit: "ada", to: [38, 4] });
    await eventually(async () =>
      expect(await wolf()).toMatchObject({ region: 1, state: "attacking", target: "ada", health: 70 }),
    );
    await api.command("main", { do: "move", unit: "ada", to: [60, 4] });
    const [x, y] = WOLF_HOME;
    await eventually(async () =>
      expect(await wolf()).toMatchObject({ state: "idle", region: 0, x, y, health: 100 }),
    );
    expect((await wolf()).decisions.map(({ reason }) => reason)).toEqual(["hit", "leashed", "home"]);
  });

  test("a shard that is cut off loses its region, undoes nothing when it is back, and gets a share again", async () => {
    const [cut, other] = await sharedBy(api, 2);
    const landedOnce = await woundEverySheep();
    await docker("network", "disconnect", network.getName(), containerOf(cut));
    expect(await sharedBy(api, 1)).toEqual([other, other]);
    await landedOnce();
    const landedOnceMore = await woundEverySheep();
    await docker("network", "connect", network.getName(), containerOf(cut));
    expect(await sharedBy(api, 2)).toContain(cut);
    await landedOnceMore();
  });

  test("a killed container's region goes to the other, and each unit and command counts once", async () => {
    const [killed, other] = await sharedBy(api, 2);
    const landedOnce = await woundEverySheep();
    await docker("kill", containerOf(killed));
    expect(await sharedBy(api, 1)).toEqual([other, other]);
    await landedOnce();
  });

  test("the image is not root, becomes healthy, and drains on SIGTERM", async () => {
    await startShard("cedar");
    await sharedBy(api, 2);
    const cedar = shards.get("cedar");
    expect(await docker("exec", cedar, "node", "-p", "process.getuid()")).toBe("1000");
    await eventually(async () => expect((await inspect(cedar)).State.Health.Status).toBe("healthy"));
    const landedOnce = await woundEverySheep();
    await docker("stop", "--time", "30", cedar);
    expect((await inspect(cedar)).State.ExitCode).toBe(0);
    expect((await api.shards()).filter(({ id }) => id.startsWith("cedar"))).toEqual([]);
    await sharedBy(api, 1);
    await landedOnce();
  });

  test("the health check fails where nothing is ready", async () => {
    const check = docker("run", "--rm", "--network", "none", "--entrypoint", "node", IMAGE, "health.js");
    await expect(check).rejects.toThrow(/ended with 1:\n$/);
  });
});
