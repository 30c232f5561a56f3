import { onCleanUp, type Running, startProgram, temporaryFolder } from "./processes.ts";
import type { Program } from "./programs.ts";

/** How to run one kind of server. */
export interface Recipe {
  program: string;
  image: string;
  ready: RegExp;
  args(host: string, port: number): string[];
}

/** One server on one port, run as a process or as a container. */
interface Launcher {
  start(keepData: boolean): Promise<void>;
  /** As a crash would. */
  stop(): Promise<void>;
  freeze(): Promise<void>;
  thaw(): Promise<void>;
}

export function processLauncher({ path, env }: Program, recipe: Recipe, port: number): Launcher {
  let cwd: string;
  let running: Running;
  return {
    async start(keepData) {
      if (!keepData) cwd = temporaryFolder();
      running = startProgram(path, recipe.args("127.0.0.1", port), { env, cwd });
      await running.printed(recipe.ready);
    },
    stop: async () => void (await running.stop()),
    freeze: async () => running.signal("SIGSTOP"),
    thaw: async () => running.signal("SIGCONT"),
  };
}

/** Testcontainers' client, if a Docker engine answers. */
export async function findDocker() {
  const { getContainerRuntimeClient } = await import("testcontainers");
  return getContainerRuntimeClient().catch(() => null);
}

type Docker = NonNullable<Awaited<ReturnType<typeof findDocker>>>;

export async function containerLauncher(docker: Docker, recipe: Recipe, port: number): Promise<Launcher> {
  const { GenericContainer, Wait } = await import("testcontainers");
  class LoopbackContainer extends GenericContainer {
    override async beforeContainerCreated() {
      this.hostConfig.PortBindings = { [`${port}/tcp`]: [{ HostIp: "127.0.0.1", HostPort: `${port}` }] };
    }
  }
  let started: Awaited<ReturnType<LoopbackContainer["start"]>> | undefined;
  const container = () => docker.container.getById(started?.getId() ?? "");
  const remove = () => started && container().remove({ force: true, v: true });
  onCleanUp(remove);
  return {
    async start(keepData) {
      if (started && keepData) return void (await container().start());
      await remove();
      started = await new LoopbackContainer(recipe.image)
        .withEntrypoint([recipe.program])
        .withCommand(recipe.args("0.0.0.0", port))
        .withExposedPorts({ container: port, host: port })
        .withWaitStrategy(Wait.forLogMessage(recipe.ready))
        .start();
    },
    async stop() {
      if (!(await container().inspect()).State.Running) return;
      await container().kill();
      await container().wait();
    },
    freeze: () => container().pause(),
    thaw: () => container().unpause(),
  };
}
