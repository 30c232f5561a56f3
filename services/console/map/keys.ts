import type { Model } from "../model/model.ts";
import type { Pair } from "../sdk.ts";

export const ZOOM_STEP = 1.6;
const PAN_PIXELS_PER_MS = 0.7;

/** By their place on the keyboard, so that they make a cross on any layout. */
const HEADINGS: Record<string, Pair> = {
  ...{ ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] },
  ...{ KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] },
};

interface Shortcut {
  readonly keys: readonly string[];
  readonly does: string;
  readonly onlyIn?: "dev" | "play";
  run(model: Model): void;
}

/** The help lists them from here, each by its first key. */
export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["+", "="], does: "Zoom in", run: ({ camera }) => camera.zoom(ZOOM_STEP) },
  { keys: ["-"], does: "Zoom out", run: ({ camera }) => camera.zoom(1 / ZOOM_STEP) },
  { keys: ["0"], does: "Show the whole zone", run: ({ director }) => director.showAll() },
  { keys: ["/"], does: "Search by name", run: () => document.getElementById("search")?.focus() },
  { keys: ["N"], does: "Inspect the next unit from the middle", run: ({ director }) => director.pickNext() },
  { keys: ["F"], does: "Follow it", run: ({ director }) => director.toggleFollow() },
  { keys: ["Escape"], does: "Stop inspecting", run: ({ director }) => director.picked.set(null) },
  {
    keys: ["P"],
    does: "Play, or leave",
    run: ({ director, avatar }) => (avatar.isPlaying.value ? avatar.leave() : void director.play()),
  },
  {
    keys: ["Space"],
    does: "Attack",
    onlyIn: "play",
    run: ({ avatar, director }) => avatar.attack(director.picked.unit),
  },
  { keys: ["E"], does: "Summon", onlyIn: "play", run: ({ avatar }) => avatar.summon() },
  { keys: ["K"], does: "Pause, or resume", onlyIn: "dev", run: ({ time }) => void time.toggle() },
  { keys: ["."], does: "Step one tick", onlyIn: "dev", run: ({ time }) => void time.order("step") },
];

/** The keyboard. Arrows and WASD steer the user's character, or without one, the camera. */
export class Keys {
  readonly #model: Model;
  readonly #held = new Set<string>();

  constructor(surface: HTMLElement, model: Model) {
    this.#model = model;
    addEventListener("keydown", (event) => {
      const { target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || (target as Element).matches("input, select")) return;
      // Elsewhere, arrows scroll a panel and space presses a button.
      if (this.#press(event, target === surface || target === document.body)) event.preventDefault();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code) && this.#steer());
    addEventListener("blur", () => {
      if (this.#held.size === 0) return;
      this.#held.clear();
      this.#steer();
    });
  }

  /** Call it each frame. */
  pan(elapsedMs: number): void {
    if (this.#held.size === 0 || this.#model.avatar.isPlaying.value) return;
    const [dx, dy] = this.#heading();
    this.#model.camera.pan(dx * elapsedMs * PAN_PIXELS_PER_MS, dy * elapsedMs * PAN_PIXELS_PER_MS);
  }

  #press({ code, key, repeat }: KeyboardEvent, isOnMap: boolean): boolean {
    if (!isOnMap && (code === "Space" || code.startsWith("Arrow"))) return false;
    if (Object.hasOwn(HEADINGS, code)) {
      this.#held.add(code);
      if (!repeat) this.#steer();
      return true;
    }
    const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
    if (!shortcut || (shortcut.onlyIn === "play" && !this.#model.avatar.isPlaying.value)) return false;
    if (!(repeat && /^[A-Z]/.test(name))) shortcut.run(this.#model);
    return true;
  }

  #steer(): void {
    const { avatar, director } = this.#model;
    director.followed.value = avatar.isPlaying.value ? avatar.track : null;
    if (avatar.isPlaying.value) avatar.steer(this.#heading());
  }

  #heading(): Pair {
    const along = (axis: number): number =>
      Math.sign([...this.#held].reduce((sum, code) => sum + HEADINGS[code][axis], 0));
    return [along(0), along(1)];
  }
}
