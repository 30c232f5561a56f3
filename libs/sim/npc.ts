export interface Npc<Settings = unknown, Memory = unknown> {
  readonly settings: Settings;
  memory: Memory;
}
