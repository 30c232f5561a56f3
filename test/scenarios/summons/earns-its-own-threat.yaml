# It has its owner's faction, so the wolf may fight it, and it is the summon that the wolf goes for.
map: |
  ................
npcs: { ninja: { brain: summon-ranged }, wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [12, 0] }]
players: [{ name: p, at: [14, 0] }]
script: [{ time: 0s, do: summon, npc: ninja, by: p, name: ninja, at: [6, 0] }]
expect: [{ time: 1s, unit: wolf, reason: hit, target: ninja }]
