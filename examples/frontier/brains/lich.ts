import { brains, defineBrain, type Npc, setting } from "droveway";

type Settings = { helper: string; helpers: number; blastRange: number; blastDamage: number; warning: number };
type Memory = { phase: number; blast: { x: number; y: number } | null };
type Lich = Npc<Settings, Memory>;

const BLAST_EVERY_MS = 6000;

/** A boss. It fights as a guard, raises helpers from phase 2, and blasts marked ground in phase 3. */
export const lich = defineBrain<Settings, Memory>({
  name: "lich",
  version: 1,
  settings: {
    helper: setting.npc("skeleton"),
    helpers: setting.number(3, { min: 0, max: 16 }),
    blastRange: setting.range(3),
    blastDamage: setting.number(40, { min: 0 }),
    warning: setting.duration(1500),
  },
  memory: { phase: 1, blast: null },
  think(npc) {
    const target = npc.target();
    if (npc.state === "idle") npc.memory = { phase: 1, blast: null };
    else if (phaseByHealth(npc) > npc.memory.phase) beginNextPhase(npc);

    if (npc.memory.blast) blast(npc, npc.memory.blast);
    else if (target && npc.memory.phase === 3 && !npc.isTiming("blast")) warn(npc, target);
    else brains.guard.think(npc);

    // Going home ends the fight, so no warning may stay on the ground.
    const { phase, blast: marked } = npc.state === "returning" ? { phase: 1, blast: null } : npc.memory;
    npc.show(marked ? { phase, telegraph: { ...marked, range: npc.settings.blastRange } } : { phase });
  },
});

function phaseByHealth(npc: Lich): number {
  const thirdsLeft = (npc.health * 3) / npc.fields.health;
  return thirdsLeft > 2 ? 1 : thirdsLeft > 1 ? 2 : 3;
}

function beginNextPhase(npc: Lich): void {
  const phase = ++npc.memory.phase;
  npc.note(`phase ${phase}`, `health ${npc.health} of ${npc.fields.health}`);
  npc.emit("phase", { phase });
  while (npc.helpers.length < npc.settings.helpers) npc.spawnHelper(npc.settings.helper);
}

/** Marks the ground under its target, and stands still for long enough that the target can run. */
function warn(npc: Lich, { x, y }: { x: number; y: number }): void {
  npc.memory.blast = { x, y };
  npc.stop();
  npc.wait(npc.settings.warning);
}

function blast(npc: Lich, place: { x: number; y: number }): void {
  const victims = npc.damageArea(place, npc.settings.blastRange, npc.settings.blastDamage);
  npc.emit("blast", { ...place, victims });
  npc.memory.blast = null;
  npc.startTimer("blast", BLAST_EVERY_MS);
}
