# Neither a friendly NPC nor, without pvp, another player.
map: |
  ................
factions: { town: { friendly: [players] } }
npcs: { soldier: { faction: town } }
spawns: [{ name: soldier, npc: soldier, at: [8, 0] }]
players:
  - { name: p, at: [7, 0] }
  - { name: q, at: [6, 0] }
script:
  - { time: 0s, do: attack, unit: p, target: soldier, rejected: refused }
  - { time: 0s, do: attack, unit: p, target: q, rejected: refused }
expect: [{ time: 1s, event: { type: hit }, count: 0 }]
