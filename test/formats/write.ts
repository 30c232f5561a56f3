// `npm run golden` writes the golden file of each format whose version has none yet.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "../../libs/protocol/commands.ts";
import { idOf } from "../../libs/protocol/ids.ts";
import { decodeMessage, encodeMessage, type Message, subjects } from "../../libs/protocol/messages.ts";
import { TICK_MS } from "../../libs/protocol/time.ts";
import { VirtualCluster } from "../faults/simulator/cluster.ts";
import { Dice } from "../support/dice.ts";
import { content, FORMATS, GOLDEN, toBase64, world } from "./formats.ts";

/** The wilds have no shard, so all that is sent there stays in the mail. */
const COMMANDS: Command[] = [
  { do: "summon", npc: "pet", by: "fighter", name: "rex", stance: "defensive" },
  { do: "summon", npc: "pet", by: "traveller" },
  { do: "spawn", zone: "town", spawn: { npc: "wolf", name: "gone", count: 1, at: [31, 0], fields: {} } },
  { do: "remove", unit: "gone" },
  { do: "set", unit: "alpha", speed: 2.5, data: { title: "the old" } },
  { do: "attack", unit: "fighter", target: "alpha" },
  { do: "root", unit: "alpha", forMs: 30_000 },
  { do: "signal", unit: "Ælfric ✎", name: "bell", data: [1, null] },
  { do: "teleport", unit: "traveller", zone: "wilds", to: [1, 1] },
  { do: "damage", unit: "traveller", amount: 1.5, by: "alpha" },
];

const STOP = { do: "stop", unit: "fighter" } as const;
/** Those that the run does not send. */
const OTHER_MESSAGES: Message[] = [
  { kind: "inputs", replyTo: "gateway", inputs: [{ session: 2, number: 3, command: STOP }] },
  { kind: "reply", to: "gateway", answers: [], receipts: [{ unit: idOf(STOP.unit), session: 2, number: 3 }] },
  {
    kind: "post",
    from: 16,
    to: 17,
    parcels: [],
    stored: 300,
    trace: `00-${"ab".repeat(16)}-${"cd".repeat(8)}-01`,
  },
  { kind: "drain", shard: "shard-2" },
];

/** Plays a few seconds on two shards, and keeps what is stored, and the longest message of each kind. */
async function takeSamples() {
  const cluster = new VirtualCluster(content, new Dice(1));
  const { router } = cluster.addGateway();
  const longest = new Map<string, Uint8Array>();
  const regions = Array.from({ length: world.atlas.regionCount }, (_, region) => region);
  const heard = [
    subjects.shards,
    subjects.reply(router.replyTo),
    ...regions.map(subjects.region),
    ...regions.map(subjects.frames),
  ];
  for (const subject of heard) {
    cluster.network.bus.subscribe(subject, (bytes) => {
      const { message } = decodeMessage(bytes);
      const kind = message.kind === "frame" && message.full ? "full frame" : message.kind;
      if (bytes.length > (longest.get(kind)?.length ?? 0)) longest.set(kind, bytes);
    });
  }
  for (let count = 0; count < 2; count++) cluster.addShard({ zones: ["town"] });
  await cluster.time.advance(1500);
  for (const [index, command] of COMMANDS.entries()) {
    void router.command(command, `key-${index}`);
    await cluster.time.advance(300);
  }
  await cluster.complete(router.inspect("alpha"));
  // Ends while this is on its way back to the registrar, as a move and an answer.
  void router.command({ do: "teleport", unit: "rex", to: [20, 4] });
  await cluster.time.advance(3 * TICK_MS);
  const [{ generation, journals }, { world: stored }] = [
    await cluster.store.read(),
    await cluster.store.survey(),
  ];
  return {
    journal: journals.map((journal, region) => ({
      region,
      ...journal,
      entries: journal.entries.map(toBase64),
    })),
    wire: [...longest.values(), ...OTHER_MESSAGES.map((message) => encodeMessage(generation, message))].map(
      toBase64,
    ),
    plan: [stored.plan],
    manifest: [stored.manifest],
  };
}

const samples = await takeSamples();
for (const [format, { version, read }] of Object.entries(FORMATS)) {
  const name = `${format}-${version}.jsonl`;
  const isKept = existsSync(join(GOLDEN, name));
  const lines = samples[format].map((stored) => `${JSON.stringify({ stored, means: read(stored) })}\n`);
  if (!isKept) writeFileSync(join(GOLDEN, name), lines.join(""));
  console.log(isKept ? `Kept ${name}. A change of format needs a new version.` : `Wrote ${name}.`);
}
