import type { VNode } from "preact";
import type { Access } from "../model/access.ts";
import { Census } from "./census.tsx";
import { Connecting, TokenForm } from "./gate.tsx";
import { Inspector } from "./inspector.tsx";
import { Legend } from "./legend.tsx";
import { Shards } from "./shards.tsx";
import { Stage } from "./stage.tsx";
import { TopBar } from "./top-bar.tsx";
import { TourCard } from "./tour-card.tsx";

export function App({ access }: { access: Access }): VNode {
  const phase = access.phase.value;
  if (phase.is === "connecting") return <Connecting trouble={phase.trouble} />;
  if (phase.is === "locked")
    return <TokenForm wasRefused={phase.wasRefused} onToken={(token) => access.enter(token)} />;
  const { model } = phase;
  return (
    <main class="console" data-link={model.session.link.value.status}>
      <TopBar model={model} />
      <Stage model={model} />
      <Inspector model={model} />
      <Legend model={model} />
      <aside class="side" aria-label="Cluster">
        <Census model={model} />
        <TourCard model={model} />
        <Shards model={model} />
      </aside>
    </main>
  );
}
