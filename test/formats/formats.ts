import { fileURLToPath } from "node:url";
import { fingerprintsIn, MANIFEST_VERSION } from "../../libs/cluster/manifest.ts";
import { PLAN_VERSION, readPlan } from "../../libs/host/plan.ts";
import { loadWorld } from "../../libs/load/index.ts";
import { readBlocks } from "../../libs/protocol/frame.ts";
import { decodeMessage, WIRE_VERSION } from "../../libs/protocol/messages.ts";
import { JOURNAL_VERSION } from "../../libs/region/journal.ts";
import { RegionState } from "../../libs/region/state.ts";
import { World } from "../../libs/sim/world.ts";

export const GOLDEN = fileURLToPath(new URL("golden", import.meta.url));
export const { content } = await loadWorld(fileURLToPath(new URL("world", import.meta.url)));
export const world = new World(content);

export const toBase64 = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64");
export const fromBase64 = (text: string) => Uint8Array.from(Buffer.from(text, "base64"));

/** Each format's version in this release, and how it reads a sample as a golden file keeps it. */
export const FORMATS = {
  journal: { version: JOURNAL_VERSION, read: (sample) => contentsOf(loadJournal(sample)) },
  wire: { version: WIRE_VERSION, read: readMessage },
  plan: { version: PLAN_VERSION, read: readPlan },
  manifest: { version: MANIFEST_VERSION, read: fingerprintsIn },
};

export function loadJournal({ region, entries, ...journal }): RegionState {
  return RegionState.load(world, region, { ...journal, entries: entries.map(fromBase64) });
}

export function contentsOf({ units, mail, ledger }: RegionState) {
  const channels = [...mail.channels].map(([other, { cursor, sealed, waiting }]) => {
    const parcels = waiting.map(({ contents, ...parcel }) => ({ ...parcel, letters: mail.open(contents) }));
    return { other, cursor, sealed, parcels };
  });
  const whereabouts = ledger?.ids.toSorted().map((id) => ({ id, ...ledger.find(id) }));
  return plain({
    units,
    channels,
    ledger: ledger && { fresh: ledger.fresh, whereabouts, tickets: [...ledger.tickets.values()] },
  });
}

function readMessage(sample: string) {
  const { generation, message } = decodeMessage(fromBase64(sample));
  if (message.kind !== "frame") return plain({ generation, message });
  const blocks: object[] = [];
  readBlocks(message.blocks, null, (seen) => blocks.push({ ...seen }));
  return plain({ generation, message: { ...message, blocks } });
}

/** As JSON, with only what is stored of a unit's spawn. */
function plain(value: unknown) {
  const simplify = (key: string, item) => {
    if (key === "slot") return undefined;
    if (key === "spawn" && item.source) return item.source;
    return item instanceof Uint8Array ? [...item] : item;
  };
  return JSON.parse(JSON.stringify(value, simplify));
}
