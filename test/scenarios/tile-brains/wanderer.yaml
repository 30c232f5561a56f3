# It strikes what is in reach once per attackDelay, and does not follow.
map: |
  ................
npcs: { slime: { brain: 2, attackDelay: 800ms } }
spawns: [{ name: slime, npc: slime, at: [7, 0], wander: 1 }]
players: [{ name: p, at: [8, 0] }]
script: [{ time: 2s, do: teleport, unit: p, to: [11, 0] }]
expect:
  - { time: 2s, event: { type: hit, source: slime }, count: 3 }
  - { time: 12s, event: { type: hit, source: slime }, count: 3 }
  - { time: 12s, unit: slime, at: [7, 0], within: 1 }
