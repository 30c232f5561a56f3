import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { UnitDetails, WrittenCommand } from "../sdk.ts";
import { Button, type Props } from "./parts.tsx";

/** Of the unit's full health, for each press. */
const SHARE = 0.25;

/** What can be done to the picked unit. */
export function Actions({ model: { session, director, time }, unit }: Props & { unit: UnitDetails }): VNode {
  const [chosen, choose] = useState<string | null>(null);
  const types = session.world.value.npcs.map(({ name }) => name);
  const npc = [chosen, unit.npc, types[0]].find((type) => type && types.includes(type)) ?? undefined;
  const amount = Math.ceil(unit.fields.health * SHARE);
  const send = (command: WrittenCommand): void => {
    if (time.isPaused.value) session.say("The world is paused, so this waits for the next few ticks.");
    void session.command(command);
  };
  const verb = (name: string, fields = {}): VNode => (
    <Button onClick={() => send({ do: name.toLowerCase(), unit: unit.id, ...fields })}>{name}</Button>
  );
  return (
    <div class="actions">
      <Button pressed={director.followed.value === director.picked} onClick={() => director.toggleFollow()}>
        Follow
      </Button>
      {verb("Damage", { amount })}
      {unit.state === "dead" ? verb("Revive") : verb("Heal", { amount })}
      {verb(unit.npc === null ? "Remove" : "Reset")}
      {npc !== undefined && (
        <>
          <select
            aria-label="Type to spawn"
            value={npc}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {types.map((type) => (
              <option key={type} value={type}>
                {type}
              </option>
            ))}
          </select>
          <Button onClick={() => send({ do: "spawn", npc, zone: unit.zone, at: [unit.x, unit.y] })}>
            Spawn
          </Button>
        </>
      )}
    </div>
  );
}
