# Factions are neutral unless stated: no sighting, but a blow is answered.
map: |
  ................
npcs: { boar: { faction: beasts } }
spawns: [{ name: boar, npc: boar, at: [8, 0] }]
players: [{ name: p, at: [7, 0] }]
script: [{ time: 1s, do: attack, unit: p, target: boar }]
expect:
  - { time: 1s, unit: boar, state: idle }
  - { time: 1500ms, unit: boar, state: attacking, reason: hit }
  - { time: 1500ms, unit: p, health: 95 }
