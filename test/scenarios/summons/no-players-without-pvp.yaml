# Its owner fights a player of a hostile faction. The summon keeps out of it.
map: |
  ................
  ................
factions: { outlaws: { hostile: [players] } }
npcs: { dog: { brain: summon-melee } }
players:
  - { name: p, at: [7, 0] }
  - { name: q, at: [8, 0], faction: outlaws }
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog }
  - { time: 1s, do: attack, unit: p, target: q }
expect: [{ time: 4s, unit: q, health: 95 }]
