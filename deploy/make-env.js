// `make-env.js [WORLD_FOLDER]` writes the .env that docker-compose.yml reads, with new random secrets.
import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const ENV_FILE = new URL("../.env", import.meta.url);
const SECRETS = ["DROVEWAY_ADMIN_TOKEN", "DROVEWAY_JWT_SECRET", "GRAFANA_PASSWORD"];

function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** The example's zones each have a service. Another world starts on shards that take any zone. */
function worldLines(folder) {
  if (!existsSync(join(folder, "world.yaml"))) refuse(`${folder} is not a folder with a world.yaml.`);
  if (/['\n]/.test(folder)) refuse(`${folder} has a quote or a line break, which a .env cannot hold.`);
  return [`DROVEWAY_WORLD_FOLDER='${folder}'`, "DROVEWAY_SHARDS=2", "DROVEWAY_EXAMPLE_SHARDS=0"];
}

const [folder] = process.argv.slice(2);
const lines = SECRETS.map((name) => `${name}=${randomBytes(32).toString("hex")}`);
if (folder !== undefined) lines.push(...worldLines(resolve(folder)));
if (existsSync(ENV_FILE))
  refuse(".env exists, and is left as it is. Edit it, or delete it to get new secrets.");
writeFileSync(ENV_FILE, `${lines.join("\n")}\n`, { mode: 0o600 });
console.log(
  "Wrote .env, with the admin token and Grafana's password. Next: docker compose up --build --wait",
);
