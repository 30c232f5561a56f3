import type { VNode } from "preact";
import { Button, type Props } from "./parts.tsx";
import { Search } from "./search.tsx";
import { figure } from "./words.ts";

const LOGO = new URL("../logo.svg", import.meta.url).href;
const LINK_WORDS = {
  connecting: "Connecting",
  open: "Live",
  reconnecting: "Disconnected",
  closed: "Disconnected",
};

export function Brand(): VNode {
  return (
    <h1 class="brand">
      <img src={LOGO} alt="" width="28" height="28" />
      Droveway
    </h1>
  );
}

export function TopBar({ model }: Props): VNode {
  const { session, director, time } = model;
  const { zones, dev } = session.world.value;
  const { status } = session.link.value;
  const isPaused = time.isPaused.value;
  const state = status === "open" && isPaused ? "Paused" : LINK_WORDS[status];
  return (
    <header class="top-bar">
      <Brand />
      <div class="finder">
        <select
          aria-label="Zone"
          value={session.zone.value.name}
          onChange={(event) => director.showZone(event.currentTarget.value)}
        >
          {zones.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <Search model={model} />
      </div>
      <div class="clock">
        <Tick model={model} />
        {dev && (
          <Button
            icon={isPaused ? "play" : "pause"}
            label={isPaused ? "Resume" : "Pause"}
            onClick={() => time.toggle()}
          />
        )}
        {dev && <Button icon="step" label="Step one tick" onClick={() => time.order("step")} />}
        <output class="link-state" aria-label="Connection" data-state={state}>
          {state}
        </output>
      </div>
    </header>
  );
}

/** On its own, so that the rest of the bar is not drawn again with each reading. */
function Tick({ model }: Props): VNode {
  return <span class="tick">tick {figure(model.time.tick.value)}</span>;
}
