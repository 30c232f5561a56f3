import { listen, type Surroundings } from "../cluster/surroundings.ts";
import type { Frame } from "../protocol/frame.ts";
import { encodeMessage, type Inquiry, type Message, subjects } from "../protocol/messages.ts";
import type { Machine, Output } from "../region/machine.ts";

const MAX_WAITING_INQUIRIES = 4096;

/** Carries the messages of a shard's regions in one generation. Between two of its own, it skips the bus. */
export class Courier {
  private readonly surroundings: Surroundings;
  private readonly generation: string;
  private readonly machines = new Map<number, Machine>();
  /** For each region, the machines here that need its frames. */
  private readonly followers = new Map<number, Set<Machine>>();
  private readonly subscriptions = new Map<string, () => void>();
  /** Questions about the present state wait until this says that it may be shown. */
  private readonly mayAnswer: () => boolean;
  private isAnswerQueued = false;
  private readonly resyncs = new Set<Machine>();
  private readonly inquiries: Inquiry[] = [];

  constructor(surroundings: Surroundings, generation: string, mayAnswer: () => boolean) {
    this.surroundings = surroundings;
    this.generation = generation;
    this.mayAnswer = mayAnswer;
  }

  add(machine: Machine): void {
    const { region } = machine.state;
    this.machines.set(region, machine);
    this.subscribe(subjects.region(region), (message) => this.deliver(machine, message));
    this.tune(region);
    for (const neighbour of machine.neighbours) {
      this.followers.set(neighbour, (this.followers.get(neighbour) ?? new Set()).add(machine));
      this.tune(neighbour);
    }
    this.deliver(machine, { kind: "resync" });
  }

  remove(machine: Machine): void {
    const { region } = machine.state;
    this.machines.delete(region);
    this.resyncs.delete(machine);
    this.unsubscribe(subjects.region(region));
    this.tune(region);
    for (const neighbour of machine.neighbours) {
      this.followers.get(neighbour)?.delete(machine);
      this.tune(neighbour);
    }
  }

  close(): void {
    for (const subject of this.subscriptions.keys()) this.unsubscribe(subject);
    this.machines.clear();
    this.resyncs.clear();
  }

  inquire(inquiry: Inquiry): void {
    if (this.inquiries.length < MAX_WAITING_INQUIRIES) this.inquiries.push(inquiry);
    this.answerSoon();
  }

  answer(): void {
    if (this.resyncs.size + this.inquiries.length === 0 || !this.mayAnswer()) return;
    for (const machine of this.resyncs) {
      const frame = machine.fullFrame();
      if (frame) this.broadcast(frame);
    }
    this.resyncs.clear();
    for (const { unit, replyTo } of this.inquiries.splice(0)) {
      for (const machine of this.machines.values()) {
        const finding = machine.inquire(unit);
        if (finding) this.publish(subjects.reply(replyTo), finding);
      }
    }
  }

  /** Only for a tick that is stored. */
  send({ frame, posts, replies }: Output): void {
    if (frame) this.broadcast(frame);
    for (const post of posts) this.sendTo(post.to, post);
    for (const reply of replies) this.publish(subjects.reply(reply.to), reply);
  }

  askForFrames(machines: Iterable<Machine>): void {
    const wanted = new Set<number>();
    for (const machine of machines) for (const region of machine.takeResyncs()) wanted.add(region);
    for (const region of wanted) this.sendTo(region, { kind: "resync" });
  }

  publish(subject: string, message: Message): void {
    this.surroundings.bus.publish(subject, encodeMessage(this.generation, message));
  }

  private sendTo(region: number, message: Message): void {
    const machine = this.machines.get(region);
    if (machine) this.deliver(machine, message);
    else this.publish(subjects.region(region), message);
  }

  private deliver(machine: Machine, message: Message): void {
    if (message.kind !== "resync") return machine.receive(message);
    this.resyncs.add(machine);
    this.answerSoon();
  }

  private broadcast(frame: Frame): void {
    this.publish(subjects.frames(frame.region), frame);
    this.share(frame.region, frame);
  }

  private share(region: number, message: Message): void {
    for (const machine of this.followers.get(region) ?? []) machine.receive(message);
  }

  /** Once for all that ask together, since a full frame is costly. */
  private answerSoon(): void {
    if (this.isAnswerQueued) return;
    this.isAnswerQueued = true;
    this.surroundings.clock.after(0, () => {
      this.isAnswerQueued = false;
      this.answer();
    });
  }

  /** Listens to a region's frames only while it is followed from here and hosted elsewhere. */
  private tune(region: number): void {
    const isNeeded = (this.followers.get(region)?.size ?? 0) > 0 && !this.machines.has(region);
    if (isNeeded) this.subscribe(subjects.frames(region), (message) => this.share(region, message));
    else this.unsubscribe(subjects.frames(region));
  }

  private subscribe(subject: string, listener: (message: Message) => void): void {
    if (this.subscriptions.has(subject)) return;
    const end = listen(this.surroundings, subject, ({ generation, message }) => {
      if (generation === this.generation) listener(message);
    });
    this.subscriptions.set(subject, end);
  }

  private unsubscribe(subject: string): void {
    this.subscriptions.get(subject)?.();
    this.subscriptions.delete(subject);
  }
}
