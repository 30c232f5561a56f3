import type { Outcome } from "../protocol/socket-messages.ts";

/** Less than a gateway takes, as a batch numbers its parts after its key. */
const MAX_KEY_CHARACTERS = 240;

export const BAD_KEY: Outcome = {
  ok: false,
  code: "invalid",
  reason: `a key is text of 1 to ${MAX_KEY_CHARACTERS} characters`,
};

/** A gateway would hang up on it, and leave every command under way without an answer. */
export function isBadKey(key: string | undefined): boolean {
  if (key === undefined || key === null) return false;
  return typeof key !== "string" || key === "" || key.length > MAX_KEY_CHARACTERS;
}
