import { REGISTRARS } from "../../protocol/atlas.ts";
import { REMOVED } from "../../sim/scene.ts";
import { takeTurn } from "../../sim/turn.ts";
import { isWorthStoring } from "../changes.ts";
import type { Interior } from "./interior.ts";
import { report } from "./show.ts";

/** Gives a turn to each unit that is due, and mails what they did to others. */
export function think({ scene, roster, state, border }: Interior): void {
  roster.touchDue();
  for (let index = 0; index < roster.touched.length; index++) {
    const unit = roster.touched[index];
    const before = roster.before(index);
    const deeds = scene.deeds.length + scene.events.length;
    takeTurn(scene, unit);
    if (unit.state !== REMOVED) border.check(unit);
    const hasActed = scene.deeds.length + scene.events.length > deeds;
    if ((hasActed || isWorthStoring(before, unit, scene.tick)) && !state.changed.has(unit)) {
      state.changed.set(unit, before);
    }
  }
  for (const deed of scene.deeds) {
    if ("effect" in deed) state.mail.to(deed.region).effects.push(deed.effect);
    else {
      state.mail.to(deed.region).units.push(deed.born);
      if (deed.region >= REGISTRARS) report(state, deed.born, deed.region);
    }
  }
}
