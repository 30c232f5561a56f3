# The wolf keeps its target, wounds and anchor, and a command sent in the outage lands once.
map: |
  ..............................
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [16, 0], health: 1000 }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 30, by: p }
  - { time: 5s, do: crash, unit: wolf }
  - { time: 5100ms, do: damage, unit: wolf, amount: 10, by: p }
  - { time: 12s, do: remove, unit: p }
expect:
  - { time: 12s, unit: wolf, target: p, health: 60 }
  - { time: 12s, since: 10s, event: { type: hit, source: wolf } }
  - { time: 12s, event: { type: state }, count: 1 }
  - { time: 18s, unit: wolf, state: idle, at: [2, 0] }
