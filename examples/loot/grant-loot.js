// A back end that pays the killer of each NPC its gold, exactly once, however often it is killed itself.
//
//   npx droveway dev examples/loot
//   node examples/loot/grant-loot.js http://localhost:7350 ledger.json
//
// The purses and the feed's cursor are saved in one atomic write. In a database, use one transaction.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Api, ApiError } from "droveway/client";

const [url = "http://localhost:7350", file = "ledger.json", zone = "main"] = process.argv.slice(2);
const api = new Api({ url, token: process.env.DROVEWAY_ADMIN_TOKEN });
const LEDGER_VERSION = 1;
const POLL_MS = 200;
const RETRY_MS = 1000;

function load() {
  if (!existsSync(file)) return { cursor: null, purses: new Map() };
  const { version, cursor, purses } = JSON.parse(readFileSync(file, "utf8"));
  if (version !== LEDGER_VERSION) throw new Error(`${file} has version ${version}, not ${LEDGER_VERSION}`);
  return { cursor, purses: new Map(purses) };
}

function save({ cursor, purses }) {
  const text = JSON.stringify({ version: LEDGER_VERSION, cursor, purses: [...purses] });
  writeFileSync(`${file}.new`, text, { flush: true });
  renameSync(`${file}.new`, file);
}

/** Waits out a gateway that is away. A refusal, such as an expired cursor, needs a person. */
async function nextPage(after) {
  for (;;) {
    try {
      return await api.events(zone, { after });
    } catch (error) {
      if (error instanceof ApiError && error.status < 500) throw error;
      console.error(`Waiting for the gateway: ${error.message}`);
      await sleep(RETRY_MS);
    }
  }
}

const ledger = load();
for (;;) {
  const { events, next } = await nextPage(ledger.cursor);
  const kills = events.filter(
    ({ type, killer, data }) => type === "died" && killer !== null && data.gold > 0,
  );
  for (const { killer, data } of kills)
    ledger.purses.set(killer, (ledger.purses.get(killer) ?? 0) + data.gold);
  ledger.cursor = next;
  if (events.length > 0) save(ledger);
  else await sleep(POLL_MS);
  for (const { killer, unit, data } of kills) console.log(`${killer} looted ${data.gold} gold from ${unit}`);
}
