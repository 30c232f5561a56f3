import { effect, signal } from "@preact/signals";
import { idOf, type Pair } from "../sdk.ts";
import type { Avatar } from "./avatar.ts";
import type { Director } from "./director.ts";
import type { Session } from "./session.ts";

/** An NPC that will chase a player who appears `at` this place and runs `towards` a region border. */
interface Lure {
  readonly zone: string;
  readonly unit: string;
  readonly at: Pair;
  readonly towards: string;
}

export type Feat = "inspected" | "lured" | "killed";

/** What a newcomer to `dev` might try, and what they have done. */
export class Tour {
  readonly isShown = signal(false);
  readonly lure = signal<Lure | null>(null);
  readonly feats = signal<readonly Feat[]>([]);
  readonly #director: Director;

  constructor({ api, client, world }: Session, director: Director, avatar: Avatar) {
    this.#director = director;
    if (!world.value.dev) return;
    this.isShown.value = true;
    api.request<{ lure: Lure | null }>("/v1/dev/tour").then(({ lure }) => {
      this.lure.value = lure;
    }, console.debug);
    effect(() => {
      if (director.picked.details.value) this.#achieve("inspected");
    });
    client.on("event", (event) => {
      const chaser = event.type === "handoff" && avatar.isPlaying.value ? client.unit(event.unit) : undefined;
      if (chaser?.target === avatar.track.id.value) this.#achieve("lured");
    });
  }

  #achieve(feat: Feat): void {
    if (!this.feats.peek().includes(feat)) this.feats.value = [...this.feats.peek(), feat];
  }

  /** The first kill zooms out, since its effect is seldom where the camera happens to be. */
  witnessKill(): void {
    if (this.isShown.value && !this.feats.value.includes("killed")) this.#director.showAll();
    this.#achieve("killed");
  }

  async startLure(): Promise<void> {
    const lure = this.lure.value;
    if (lure) this.#director.picked.set(idOf(lure.unit));
    await this.#director.play(lure?.zone, lure?.at);
  }
}
