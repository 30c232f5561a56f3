# A player does not hit back. It dies, and respawns where it joined.
map: |
  ................
npcs: { wolf: { damage: 50, aggroRange: 2 } }
spawns: [{ name: wolf, npc: wolf, at: [12, 0] }]
players: [{ name: p, at: [2, 0], respawn: 1s }]
script: [{ time: 0s, do: teleport, unit: p, to: [11, 0] }]
expect:
  - { time: 2s, unit: p, state: dead, at: [11, 0] }
  - { time: 3s, unit: p, health: 100, at: [2, 0] }
  - { time: 3s, event: { type: hit, source: p }, count: 0 }
