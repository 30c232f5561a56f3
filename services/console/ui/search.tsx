import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { glyphOf } from "../map/glyphs.ts";
import type { Session } from "../model/session.ts";
import type { UnitSummary } from "../sdk.ts";
import { focusMap, Icon, type Props, Shape } from "./parts.tsx";
import { labelOf } from "./words.ts";

const TYPING_MS = 150;
const FETCHED = 1000;
const LISTED = 8;

interface Found {
  readonly text: string;
  readonly units: readonly UnitSummary[];
  readonly trouble?: string;
}

/** In every zone. The very name comes first, then other names, then units that match by their type. */
async function find({ api, world }: Session, text: string): Promise<Found> {
  const rank = ({ name }: UnitSummary): number => (name === text ? 0 : name === null ? 2 : 1);
  try {
    const pages = await Promise.all(
      world.value.zones.map(({ name }) => api.units(name, { search: text, limit: FETCHED })),
    );
    return {
      text,
      units: pages
        .flatMap(({ units }) => units)
        .sort((a, b) => rank(a) - rank(b))
        .slice(0, LISTED),
    };
  } catch (error) {
    return { text, units: [], trouble: (error as Error).message };
  }
}

export function Search({ model: { session, director } }: Props): VNode {
  const [typed, setTyped] = useState("");
  const [latest, setFound] = useState<Found | null>(null);
  const [active, setActive] = useState(0);
  const text = typed.trim();
  const found = latest?.text === text ? latest : null;
  const units = found?.units ?? [];

  useEffect(() => {
    let isWanted = text !== "";
    const search = (): unknown =>
      isWanted && find(session, text).then((result) => isWanted && setFound(result));
    setTimeout(search, TYPING_MS);
    setActive(0);
    return () => {
      isWanted = false;
    };
  }, [session, text]);

  const choose = (unit: UnitSummary): void => {
    director.find(unit.id);
    focusMap();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: units.length - 1 }[event.key];
    if (move !== undefined && units.length > 0) setActive((active + move) % units.length);
    else if (event.key === "Enter" && units[active]) choose(units[active]);
    else if (event.key === "Escape") focusMap();
    else return;
    event.preventDefault();
  };

  return (
    <div class="search">
      <Icon name="search" />
      <input
        id="search"
        role="combobox"
        aria-label="Find a unit by name or type"
        aria-expanded={text !== ""}
        aria-controls="matches"
        aria-activedescendant={units[active] && `match-${active}`}
        placeholder="Find a unit"
        autocomplete="off"
        maxLength={128}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={() => setTyped("")}
      />
      <div id="matches" class="popup" role="listbox" aria-label="Matches" hidden={text === ""}>
        {units.map((unit, index) => (
          <div
            key={unit.id}
            id={`match-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              choose(unit);
            }}
          >
            <Shape glyph={glyphOf(unit.state, unit.npc === null)} />
            <b>{labelOf(unit)}</b>
            <small>
              {unit.state} in {unit.zone}
            </small>
          </div>
        ))}
        {units.length === 0 && (
          <p>{found ? (found.trouble ?? "No unit has that name or type.") : "Searching…"}</p>
        )}
      </div>
    </div>
  );
}
