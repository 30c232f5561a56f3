# It strikes the nearest enemy in box 6, and leaves one at 7 alone.
map: |
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
npcs: { ninja: { brain: summon-ranged, damage: 100 }, post: { brain: still } }
spawns:
  - { name: corner, npc: post, at: [13, 5] }
  - { name: near, npc: post, at: [11, 0] }
  - { name: outside, npc: post, at: [0, 0] }
players: [{ name: p, at: [6, 0] }]
script: [{ time: 900ms, do: summon, npc: ninja, by: p, name: ninja, at: [7, 0] }]
expect:
  - { time: 5s, event: { type: died, unit: near, ms: 1100 } }
  - { time: 5s, event: { type: died, unit: corner, ms: 2100 } }
  - { time: 5s, unit: outside, health: 100 }
  - { time: 5s, unit: ninja, at: [7, 0], within: 0 }
