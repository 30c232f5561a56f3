import { CALM, type Combat, type Unit } from "./unit.ts";

/**
 * Makes a function that copies records of one shape. A spread would give each copy of a copy a hidden class of
 * its own, and that slows every function that reads one.
 */
function copierLike<Shape extends object>(sample: Shape): (from: Shape) => Shape {
  const fields = Object.keys(sample).map((key) => `${key}: from.${key}`);
  return new Function("from", `return { ${fields} };`) as (from: Shape) => Shape;
}

const copyCombat = copierLike(CALM);
let copier: ((from: Unit) => Unit) | undefined;

export function copyOf(unit: Unit): Unit {
  copier ??= copierLike(unit);
  return copier(unit);
}

/** Replaces the unit's `combat` with one that has these changes. */
export function setCombat(unit: Unit, changes: Partial<Combat>, base = unit.combat): void {
  unit.combat = Object.assign(copyCombat(base), changes);
}
