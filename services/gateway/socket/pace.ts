/** A beat that is later than this means that the process is short of time. */
const LATE_MS = 5;
const LONGEST_GAP_MS = 200;
/** No gap is longer than it takes to bring all clients' messages down to this rate. */
const MESSAGES_PER_SECOND = 10_000;
/** With fewer clients, sending is not what the time goes on. */
const FEWEST_CLIENTS = 500;
const RISE_MS = 10;
const FALL_MS = 1;

/**
 * A message costs far more than its bytes. So a gateway that falls behind sends news of other units less
 * often, and keeps its time for inputs, acks and each player's own unit.
 */
export class Pace {
  /** How long after a client's last message such news may be sent. */
  gapMs = 0;

  observe(lateMs: number, clients: number): void {
    const longestMs =
      clients < FEWEST_CLIENTS ? 0 : Math.min((1000 * clients) / MESSAGES_PER_SECOND, LONGEST_GAP_MS);
    this.gapMs = Math.min(Math.max(this.gapMs + (lateMs > LATE_MS ? RISE_MS : -FALL_MS), 0), longestMs);
  }
}
