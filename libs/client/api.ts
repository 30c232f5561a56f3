import type { Ref } from "../protocol/ids.ts";
import type { UnitDetails } from "../protocol/reports.ts";
import type { Outcome, WrittenCommand } from "../protocol/socket-messages.ts";
import type {
  CensusReport,
  DensityReport,
  EventPage,
  PackedTerrain,
  ShardReport,
  UnitPage,
  WorldReport,
  ZoneReport,
} from "./api-types.ts";

/** The gateway answered, but not with what was asked for. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, reason: string) {
    super(reason);
    this.status = status;
    this.code = code;
  }
}

type Query = Record<string, string | number | null | undefined>;

const TIMEOUT_MS = 30_000;

function zonePath(zone: string, rest: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([key, value]): [string, string] => [key, `${value}`]));
  return `/v1/zones/${encodeURIComponent(zone)}/${rest}${given.length > 0 ? `?${search}` : ""}`;
}

/** The HTTP API, typed. Outside `dev` it needs the admin token. */
export class Api {
  readonly #url: string;
  readonly #headers: Record<string, string>;

  constructor({ url, token }: { readonly url: string; readonly token?: string }) {
    this.#url = url.replace(/\/$/, "");
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  world(): Promise<WorldReport> {
    return this.request("/v1/world");
  }

  async zones(): Promise<ZoneReport[]> {
    return (await this.request<{ zones: ZoneReport[] }>("/v1/zones")).zones;
  }

  async shards(): Promise<ShardReport[]> {
    return (await this.request<{ shards: ShardReport[] }>("/v1/shards")).shards;
  }

  census(): Promise<CensusReport> {
    return this.request("/v1/census");
  }

  /** One byte a tile, row by row: 0 open, 1 wall, 2 gap. */
  async terrain(zone: string): Promise<{ width: number; height: number; tiles: Uint8Array }> {
    const { width, height, tiles: base64 } = await this.request<PackedTerrain>(zonePath(zone, "terrain"));
    const packed = atob(base64);
    const tiles = new Uint8Array(width * height);
    for (let i = 0; i < tiles.length; i++) tiles[i] = (packed.charCodeAt(i >> 2) >> (2 * (i & 3))) & 3;
    return { width, height, tiles };
  }

  density(zone: string, cellTiles?: number): Promise<DensityReport> {
    return this.request(zonePath(zone, "density", { cellTiles }));
  }

  /** `search` keeps the units whose name or type holds that text. */
  units(
    zone: string,
    query: { limit?: number; cursor?: string | null; search?: string } = {},
  ): Promise<UnitPage> {
    return this.request(zonePath(zone, "units", query));
  }

  /** Finds the unit wherever it has gone. Null if there is none. */
  async unit(zone: string, unit: Ref): Promise<UnitDetails | null> {
    try {
      return await this.request(zonePath(zone, `units/${encodeURIComponent(unit)}`));
    } catch (error) {
      if (error instanceof ApiError && error.code === "gone") return null;
      throw error;
    }
  }

  events(zone: string, query: { after?: string | null; limit?: number } = {}): Promise<EventPage> {
    return this.request(zonePath(zone, "events", query));
  }

  /** A rejection is an outcome, not an error. Repeating a `key` gives the first outcome and applies nothing. */
  async command(zone: string, command: WrittenCommand, key?: string): Promise<Outcome> {
    try {
      return await this.request(zonePath(zone, "commands"), command, key ? { "idempotency-key": key } : {});
    } catch (error) {
      if (!(error instanceof ApiError && REJECTIONS.includes(error.code))) throw error;
      return { ok: false, code: error.code, reason: error.message } as Outcome;
    }
  }

  /** Any route: a GET, or with a body a POST. */
  async request<Reply>(path: string, body?: object, headers: Record<string, string> = {}): Promise<Reply> {
    const response = await fetch(this.#url + path, {
      method: body ? "POST" : "GET",
      headers: { ...this.#headers, ...(body && { "content-type": "application/json" }), ...headers },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return (await response.json()) as Reply;
    const failure = (await response.json().catch(() => ({}))) as { code?: string; reason?: string };
    throw new ApiError(response.status, failure.code ?? "fault", failure.reason ?? `HTTP ${response.status}`);
  }
}

const REJECTIONS = ["gone", "name-taken", "invalid", "refused", "busy", "unknown"];
