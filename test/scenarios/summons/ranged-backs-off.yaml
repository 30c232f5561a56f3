# It steps on the opposite heading while the enemy is in box 3, and strikes when all five are refused.
map: |
  ............
  ............
  ............
npcs: { ninja: { brain: summon-ranged }, post: { brain: still } }
spawns: [{ name: post, npc: post, at: [8, 1] }]
players: [{ name: p, at: [6, 1] }]
script: [{ time: 0s, do: summon, npc: ninja, by: p, name: ninja, at: [9, 1] }]
expect:
  - { time: 1200ms, event: { type: hit }, count: 0 }
  - { time: 2s, unit: ninja, at: [11, 0], within: 0 }
  - { time: 2s, event: { type: hit, source: ninja }, count: 1 }
