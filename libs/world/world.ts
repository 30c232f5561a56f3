import { z } from "zod";
import type { Fields } from "../protocol/spawns.ts";
import type { WorldContent } from "../sim/content.ts";
import { standAlone } from "./bare-map.ts";
import { type Code, readCode } from "./code.ts";
import { parseDocument } from "./document.ts";
import { readFactions } from "./factions.ts";
import { decodeText, type Files } from "./files.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { MAX_UNITS, MAX_WORLD_FILE_BYTES } from "./limits.ts";
import { isMap } from "./maps/index.ts";
import { checkTypeSenses, readNpcTypes } from "./npc-types.ts";
import { Findings, Place } from "./place.ts";
import { CROWD_TYPE } from "./populate.ts";
import { InputError, type Problem } from "./problems.ts";
import { factionsIn, readScenario, type Scenario } from "./scenario.ts";
import { isObject, readKeys } from "./schema/read.ts";
import { name } from "./schema/values.ts";
import { regionTiles, seed, type WorldEntry, worldFile } from "./schema/world.ts";
import { readSites } from "./site.ts";
import { finishZones, readSpawns } from "./zones.ts";

const DEFAULT_SEED = 1;

const worldOptions = z.object({
  /** Scatters this many pacing guards over the open tiles, and turns sleep off. */
  populate: z.int().min(0).max(MAX_UNITS).optional(),
  /** The layer that holds the walls. */
  walls: name.optional(),
  region: regionTiles.optional(),
  seed: seed.optional(),
});

/** What the command line can lay over a world. */
export type WorldOptions = Readonly<z.input<typeof worldOptions>>;

export interface World {
  readonly content: WorldContent;
  readonly scenario: Scenario;
  readonly warnings: readonly Problem[];
}

/** Reads a world file or a bare map, or throws an `InputError` with every problem that it has. */
export function readWorld(file: string, files: Files, code: Code, given: WorldOptions = {}): World {
  const findings = new Findings();
  const { populate, walls, region, seed } = readKeys(worldOptions, given, new Place(findings));
  const { entry, root, isBare } = open(file, files, findings);
  const ownCode = isBare ? { ...code, brainFiles: [], rulesFile: undefined } : code;
  const { brains, resolveHit, sources } = readCode(entry, file, files, ownCode, root);
  const npcs = readNpcTypes(entry.npcs, brains, root.at("npcs"));
  const sites = readSites(entry, { file, files, npcTypes: [...npcs.keys()], walls, isBare }, root);

  if (isBare) standAlone(sites, npcs, root);
  if (populate && !npcs.has(CROWD_TYPE)) npcs.set(CROWD_TYPE, {});

  const spawns = readSpawns(entry, sites, { npcs, brains }, populate, root);
  const zones = finishZones(sites, spawns, { region, alwaysAwake: isBare || populate !== undefined });
  checkTypeSenses({ npcs, brains }, zones, root.at("npcs"));
  const declared = [...spawns.values()].flat();
  const used = factionsUsed([...brains.values(), ...declared], npcs, entry, root);
  const factions = readFactions(entry.factions, used, root.at("factions"));
  const stage = { npcs, brains, factions, zones: [...sites.values()] };
  const scenario = readScenario(entry, stage, declared, root);
  findings.throwErrors();

  // Types are numbered in frames, so processes must agree on their order however the file lists them.
  const types = new Map([...npcs].sort(([a], [b]) => (a < b ? -1 : 1)));
  const content = {
    seed: seed ?? entry.seed ?? DEFAULT_SEED,
    factions,
    npcs: types,
    brains,
    resolveHit,
    zones,
  };
  const fingerprints = fingerprintsOf(content, sites, sources);
  return { content: { ...content, fingerprints }, scenario, warnings: findings.warnings };
}

/** Each with the type that names it, if one does. */
function factionsUsed(
  members: readonly { readonly fields?: Partial<Fields> }[],
  npcs: WorldContent["npcs"],
  entry: WorldEntry,
  root: Place,
): Map<string, Place> {
  const named = [...members.flatMap(({ fields }) => fields?.faction ?? []), ...factionsIn(entry)];
  const used = new Map(named.map((faction) => [faction, root]));
  for (const [type, { faction }] of npcs)
    if (faction !== undefined) used.set(faction, root.at("npcs", type, "faction"));
  return used;
}

/** A JSON world may hold a map's telltale keys, such as `orientation`, in its units' `data`. */
function isBareMap(file: string, text: string): boolean {
  return !/\.ya?ml$/i.test(file) && isMap(text) && !/"(npcs|zones|players|script)"\s*:\s*[[{]/.test(text);
}

function open(
  file: string,
  files: Files,
  findings: Findings,
): { entry: WorldEntry; root: Place; isBare: boolean } {
  const bytes = files.read(file);
  const text = decodeText(bytes);
  if (isBareMap(file, text)) return { entry: {}, root: new Place(findings, { file }), isBare: true };
  if (bytes.length > MAX_WORLD_FILE_BYTES) {
    const message = `a world file may be ${MAX_WORLD_FILE_BYTES / 2 ** 20} MB at most`;
    throw new InputError({
      file,
      message,
      fix: "Keep maps in files of their own, and spawn by `area` and `count`.",
    });
  }
  const document = parseDocument(text, file);
  if (!isObject(document.value)) {
    const message = document.value === null ? "the file is empty" : "this is neither a world file nor a map";
    throw new InputError({
      file,
      message,
      fix: "A world file has at least a line such as `map: forest.tmx`.",
    });
  }
  const root = new Place(findings, document);
  return { entry: readKeys(worldFile, document.value, root), root, isBare: false };
}
