import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { startMap } from "../map/index.ts";
import { ZOOM_STEP } from "../map/keys.ts";
import { HERO } from "../model/avatar.ts";
import type { Model } from "../model/model.ts";
import { Button, focusMap, Meter, type Props } from "./parts.tsx";
import { figure } from "./words.ts";

/** The map, and what floats over it. */
export function Stage({ model }: Props): VNode {
  const { session, camera, director } = model;
  const surface = useRef<HTMLDivElement>(null);
  useEffect(() => startMap(surface.current as HTMLElement, model), [model]);
  return (
    <div class="stage">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes keys, which is what this role says. */}
      <div id="map" ref={surface} role="application" aria-label="Map" aria-describedby="keys" tabIndex={0}>
        <canvas />
        <canvas />
      </div>
      <Banner model={model} />
      <p class="notice" role="status">
        {session.notice}
      </p>
      <PlayBar model={model} />
      <div class="zoom">
        <Button icon="plus" label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)} />
        <Button icon="minus" label="Zoom out" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
        <Button icon="fit" label="Show the whole zone" onClick={() => director.showAll()} />
      </div>
    </div>
  );
}

/** Why the map is still or bare, if it is. */
function troubleOf({ session, cluster }: Model): [title: string, text: string] | null {
  const { status, cause } = session.link.value;
  const regions = cluster.regions.value;
  if (status === "connecting") return ["Connecting…", cause ?? "Waiting for the gateway."];
  if (status === "reconnecting") return ["Disconnected", "This is the last that was seen. Trying again…"];
  if (status === "closed")
    return ["Disconnected", `The gateway said: ${cause}. Reload the page to try again.`];
  if (cluster.trouble.value) return ["The cluster does not answer", cluster.trouble.value];
  if (cluster.shards.value?.length === 0) {
    const how = session.world.value.dev ? "Add a shard" : "Start one with droveway shard";
    return ["No shard is running", `${how}, and the world goes on from where it was stored.`];
  }
  if (regions.length > 0 && regions.every(({ units, owner }) => units === 0 && owner !== null))
    return ["This zone is empty", "Give it spawns in the world file, start with --populate 1000, or play."];
  return null;
}

function Banner({ model }: Props): VNode | null {
  const trouble = troubleOf(model);
  return (
    trouble && (
      <div class="banner" role="alert">
        <b>{trouble[0]}</b>
        <span>{trouble[1]}</span>
      </div>
    )
  );
}

function PlayBar({ model: { avatar, director } }: Props): VNode {
  const onMap = (act: () => unknown) => (): void => {
    act();
    focusMap();
  };
  if (!avatar.isPlaying.value) {
    return (
      <div class="play-bar">
        <Button kind="primary" icon="play" onClick={onMap(() => director.play())}>
          Play here
        </Button>
      </div>
    );
  }
  const health = avatar.track.details.value?.health ?? HERO.health;
  return (
    <section class="play-bar playing" aria-label="Your character">
      <Button kind="quiet" label="Go to your character" onClick={onMap(() => director.follow(avatar.track))}>
        <span class="vitals">
          {health > 0 ? `You ${figure(health)}` : "Dead"}
          <Meter label="Your health" value={health} max={HERO.health} />
        </span>
      </Button>
      <Button onClick={onMap(() => avatar.attack(director.picked.unit))}>
        Attack <kbd>Space</kbd>
      </Button>
      <Button onClick={onMap(() => avatar.summon())}>
        Summon <kbd>E</kbd>
      </Button>
      <Button onClick={onMap(() => avatar.leave())}>Leave</Button>
    </section>
  );
}
