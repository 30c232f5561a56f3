import type { Reply } from "../protocol/messages.ts";

/** Gathers a tick's answers and receipts into one message for each process that waits for any. */
export class Replies {
  private readonly drafts = new Map<string, Reply>();

  to(replyTo: string): Reply {
    const reply = this.drafts.get(replyTo) ?? { kind: "reply", to: replyTo, answers: [], receipts: [] };
    this.drafts.set(replyTo, reply);
    return reply;
  }

  take(): Reply[] {
    if (this.drafts.size === 0) return [];
    const replies = [...this.drafts.values()];
    this.drafts.clear();
    return replies;
  }
}
