import type { VNode } from "preact";
import type { Props } from "./parts.tsx";
import { counted, duration, figure } from "./words.ts";

export function Census({ model }: Props): VNode {
  const census = model.cluster.census.value;
  const steadyMs = census ? census.ms - census.steadySinceMs : 0;
  return (
    <section class="census" aria-label="Census">
      <h2>Census</h2>
      <p class="headline">
        <b>{census ? figure(census.npcs) : "…"}</b> NPCs
        {steadyMs >= 1000 && <small>the same for {duration(steadyMs)}</small>}
      </p>
      {census && (
        <p>
          {figure(census.dead)} dead · {counted(census.players, "player")} ·{" "}
          {counted(census.zones.length, "zone")}
        </p>
      )}
    </section>
  );
}
