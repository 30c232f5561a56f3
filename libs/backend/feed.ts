/** How many events each zone's feed keeps. */
export const DEFAULT_FEED_EVENTS = 100_000;

/** A cursor is the number of the last event read. */
export function isCursor(text: string): boolean {
  return /^(0|[1-9]\d{0,15})$/.test(text) && Number.isSafeInteger(Number(text));
}
