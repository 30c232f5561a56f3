import { signal } from "@preact/signals";
import { Api, ApiError } from "../sdk.ts";
import { createModel, type Model } from "./model.ts";
import { Session } from "./session.ts";

/** It lasts as long as the tab, and is never part of an address. */
const TOKEN_KEY = "droveway-token";
const RETRY_MS = 1000;

type Phase =
  | { readonly is: "connecting"; readonly trouble?: string }
  | { readonly is: "locked"; readonly wasRefused: boolean }
  | { readonly is: "open"; readonly model: Model };

/** Gets into the gateway that served the page, with a token if it wants one. */
export class Access {
  readonly phase = signal<Phase>({ is: "connecting" });
  readonly #url = new URL(".", location.href).href;

  async enter(token = sessionStorage.getItem(TOKEN_KEY) ?? undefined): Promise<void> {
    // No header can carry other characters, so such a token cannot be the right one.
    if (token && /[^\x20-\xff]/.test(token)) return this.#lock(true);
    const login = { url: this.#url, token };
    try {
      const world = await new Api(login).world();
      if (token) sessionStorage.setItem(TOKEN_KEY, token);
      this.phase.value = { is: "open", model: createModel(new Session(login, world)) };
    } catch (error) {
      if (error instanceof ApiError && error.code === "unauthorized") return this.#lock(token !== undefined);
      const trouble = error instanceof ApiError ? error.message : "the gateway does not answer";
      this.phase.value = { is: "connecting", trouble };
      setTimeout(() => this.enter(token), RETRY_MS);
    }
  }

  #lock(wasRefused: boolean): void {
    sessionStorage.removeItem(TOKEN_KEY);
    this.phase.value = { is: "locked", wasRefused };
  }
}
