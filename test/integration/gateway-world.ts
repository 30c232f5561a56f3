import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Api } from "../../libs/client/index.ts";
import { SECRETS } from "../gateway/tokens.ts";
import { eventually, freePort, startDroveway, temporaryFolder } from "../support/processes.ts";
import { startServers } from "../support/servers.ts";

export function worldFile(text) {
  const file = join(temporaryFolder(), "world.yaml");
  writeFileSync(file, text);
  return file;
}

/** Shard and gateway processes on real servers, once every region has an owner. */
export async function startWorld(world, { shards = 1, gateways = 1 } = {}) {
  const secrets = { DROVEWAY_ADMIN_TOKEN: SECRETS.adminToken, DROVEWAY_JWT_SECRET: SECRETS.jwtSecret };
  const env = { ...(await startServers()).env, ...secrets };
  const start = async (command) => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const process = startDroveway([command, ...world, "--port", `${port}`, "--host", "127.0.0.1"], { env });
    await process.printed(/has started/, 60_000);
    return { port, url, process, api: new Api({ url, token: SECRETS.adminToken }) };
  };
  const startSome = (count, command) => Promise.all(Array.from({ length: count }, () => start(command)));
  const running = {
    env,
    shards: await startSome(shards, "shard"),
    gateways: await startSome(gateways, "gateway"),
  };
  for (const { api } of running.gateways) {
    await eventually(async () => {
      await api.request("/readyz");
      const owners = (await api.zones()).flatMap(({ regions }) => regions.map(({ owner }) => owner));
      return !owners.includes(null) && new Set(owners).size === shards;
    }, 60_000);
  }
  return running;
}
