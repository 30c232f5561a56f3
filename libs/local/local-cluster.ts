import { MemoryBus } from "../backend/memory-bus.ts";
import { MemoryStore } from "../backend/memory-store.ts";
import { Host, type HostOptions } from "../host/host.ts";
import { Router } from "../routing/router.ts";

type LocalOptions = Omit<HostOptions, "id" | "bus" | "store">;

/** A whole world in one process, on the in-memory back end: some shards, and a router into them. */
export class LocalCluster {
  readonly bus = new MemoryBus();
  readonly store: MemoryStore;
  readonly router: Router;
  readonly hosts = new Map<string, Host>();
  private readonly options: LocalOptions;
  private started = 0;

  constructor(options: LocalOptions, shards: number) {
    this.options = options;
    this.store = new MemoryStore(options.clock);
    this.router = new Router({ ...options, id: "local", bus: this.bus, store: this.store });
    for (let count = 0; count < shards; count++) this.addShard();
    this.router.start();
  }

  addShard(): Host {
    const { options, bus, store, router } = this;
    const host = new Host({ ...options, content: router.content, id: `shard-${++this.started}`, bus, store });
    this.hosts.set(host.id, host);
    host.start();
    return host;
  }

  /** As `kill -9` would. False if there is no such shard. */
  killShard(id: string): boolean {
    this.hosts.get(id)?.stop();
    return this.hosts.delete(id);
  }

  stop(): void {
    this.router.stop();
    for (const id of this.hosts.keys()) this.killShard(id);
  }
}
