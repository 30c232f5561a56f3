import { CALM, type Combat, type Unit } from "./unit.ts";

/**
 * Makes a function that copies records of one shape. A spread would give each copy of a copy a hidden class of
 * its own, and that slows every function that reads one.
 */
function copierLike<Shape extends object>(sample: Shape): (from: Shape) => Shape {
  const fields = Object.keys(sample).map((key) => `${key}: from.${key}`);
  return new Function("from", `return { ${fields} };`) as (from: Shape) => Shape;
}

function overwriterLike<Shape extends object>(sample: Shape): (into: Shape, from: Shape) => Shape {
  const fields = Object.keys(sample).map((key) => `into.${key} = from.${key};`);
  return new Function("into", "from", `${fields.join("")} return into;`) as (
    into: Shape,
    from: Shape,
  ) => Shape;
}

const copyCombat = copierLike(CALM);
let copier: ((from: Unit) => Unit) | undefined;
let overwriter: ((into: Unit, from: Unit) => Unit) | undefined;

/**
 * A copy, made by overwriting `spare` if there is one. Keep spares for copies that are soon dropped: the engine
 * sees that other copies last, and makes every new one where only a full collection can free it.
 */
export function copyOf(unit: Unit, spare?: Unit): Unit {
  copier ??= copierLike(unit);
  overwriter ??= overwriterLike(unit);
  return spare ? overwriter(spare, unit) : copier(unit);
}

/** Replaces the unit's `combat` with one that has these changes. */
export function setCombat(unit: Unit, changes: Partial<Combat>, base = unit.combat): void {
  unit.combat = Object.assign(copyCombat(base), changes);
}
