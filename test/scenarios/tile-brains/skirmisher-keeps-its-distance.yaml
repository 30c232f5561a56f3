# In box 3 it steps away without a blow. From 4 tiles it strikes.
map: |
  ................
npcs: { ranger: { brain: 4 } }
spawns: [{ name: ranger, npc: ranger, at: [7, 0] }]
players: [{ name: p, at: [6, 0] }]
expect:
  - { time: 1100ms, event: { type: hit }, count: 0 }
  - { time: 3s, event: { type: hit, source: ranger }, count: 2 }
  - { time: 3s, unit: ranger, at: [10, 0], within: 0 }
