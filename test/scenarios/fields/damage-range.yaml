# Both ends come up, and nothing else.
map: |
  ................
npcs: { wolf: { damage: [1, 2], attackDelay: 100ms } }
spawns: [{ name: wolf, npc: wolf, at: [7, 0] }]
players: [{ name: p, at: [8, 0] }]
expect:
  - { time: 4100ms, event: { type: hit, amount: 1 }, count: { min: 10 } }
  - { time: 4100ms, event: { type: hit, amount: 2 }, count: { min: 10 } }
  - { time: 4100ms, event: { type: hit, amount: 3 }, count: 0 }
