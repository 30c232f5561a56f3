# The player walks at 4 tiles a second from 100 ms, so it is 6 tiles off at 1100 ms.
map: |
  ................
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [14, 0] }]
script: [{ time: 100ms, do: move, unit: p, to: [9, 0] }]
expect:
  - { time: 1100ms, unit: wolf, state: idle }
  - { time: 1250ms, unit: wolf, state: attacking, reason: sighted }
