map: |
  .........
npcs: { ranger: { brain: skirmisher } }
spawns: [{ name: ranger, npc: ranger, at: [8, 0] }]
players: [{ name: p, at: [6, 0] }]
expect: [{ time: 2s, event: { type: hit, source: ranger }, count: 2 }]
