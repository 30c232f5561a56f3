# Three come down one line, and end on three tiles.
map: |
  ................
  ................
  ................
npcs: { wolf: { aggroRange: 9 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 1], count: 3 }]
players: [{ name: p, at: [9, 1] }]
expect:
  - { time: 4s, unit: wolf-1, at: [8, 2], within: 0 }
  - { time: 4s, unit: wolf-2, at: [8, 1], within: 0 }
  - { time: 4s, unit: wolf-3, at: [8, 0], within: 0 }
