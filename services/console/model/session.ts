import { computed, effect, type Signal, signal } from "@preact/signals";
import { Api, type Client, connect, type Status, type WorldReport, type WrittenCommand } from "../sdk.ts";
import { poll } from "./poll.ts";

export type Zone = WorldReport["zones"][number];
export type Terrain = Awaited<ReturnType<Api["terrain"]>>;

const WORLD_MS = 2000;
const NOTICE_MS = 4000;

/** The link to a gateway, and the world and zone that are on show. */
export class Session {
  readonly api: Api;
  readonly client: Client;
  readonly world: Signal<WorldReport>;
  readonly zoneName = signal("");
  /** A new object after each change of the world's content. */
  readonly zone = computed((): Zone => {
    const { zones } = this.world.value;
    return zones.find(({ name }) => name === this.zoneName.value) ?? zones[0];
  });
  readonly terrain = signal<Terrain | null>(null);
  readonly link = signal<{ status: Status; cause?: string }>({ status: "connecting" });
  readonly notice = signal("");
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(login: { url: string; token?: string }, world: WorldReport) {
    this.api = new Api(login);
    this.world = signal(world);
    this.client = connect({ ...login, role: "server" });
    this.client.on("status", (status, ending) => {
      this.link.value = { status, cause: ending?.message };
    });
    const refresh = poll(WORLD_MS, () => this.#refresh());
    effect(() => {
      if (!this.zone.value) return;
      this.terrain.value = null;
      refresh();
    });
  }

  /** Tells the user of a rejection, and says whether it was applied. */
  async command(command: WrittenCommand): Promise<boolean> {
    const outcome = await this.client.command(command);
    if (!outcome.ok) this.say(`Cannot ${command.do}: ${outcome.reason}`);
    return outcome.ok;
  }

  /** One of the routes that only `dev` has. Null if it failed, which the user is told. */
  async control<Reply>(path: string): Promise<Reply | null> {
    return this.api.request<Reply>(`/v1/dev/${path}`, {}).catch((error: Error) => {
      this.say(error.message);
      return null;
    });
  }

  say(text: string): void {
    this.notice.value = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => {
      this.notice.value = "";
    }, NOTICE_MS);
  }

  stanceToPlayers(faction: string): string | undefined {
    const { factions } = this.world.value;
    const players = factions.findIndex(({ name }) => name === "players");
    return factions.find(({ name }) => name === faction)?.stances[players];
  }

  async #refresh(): Promise<void> {
    const world = await this.api.world();
    if (world.generation !== this.world.value.generation) this.world.value = world;
    const zone = this.zone.value;
    if (this.terrain.value) return;
    const terrain = await this.api.terrain(zone.name);
    if (zone === this.zone.value) this.terrain.value = terrain;
  }
}
