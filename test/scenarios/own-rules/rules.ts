import type { ResolveHit } from "droveway";

export const resolveHit: ResolveHit = ({ source, target, amount }) => {
  const dealt = amount * Number(source.data.level ?? 1) - Number(target.data.armour ?? 0);
  return dealt > 0 ? dealt : { amount: 0, tags: ["blocked"] };
};
