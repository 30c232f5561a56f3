# Only the town's side is stated. Wolves hate the town in return, and still hate players.
map: |
  ..............................
factions: { town: { hostile: [monsters], friendly: [players] } }
npcs: { wolf: {}, soldier: { faction: town } }
spawns:
  - { name: wolf, npc: wolf, at: [5, 0] }
  - { name: soldier, npc: soldier, at: [10, 0] }
  - { name: stray, npc: wolf, at: [26, 0] }
players: [{ name: p, at: [22, 0] }]
expect:
  - { time: 100ms, unit: wolf, reason: sighted, target: soldier }
  - { time: 100ms, unit: soldier, reason: sighted, target: wolf }
  - { time: 100ms, unit: stray, reason: sighted, target: p }
