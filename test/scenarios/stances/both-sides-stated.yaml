# The fox hunts hares. The hare starts nothing.
map: |
  ................
alwaysAwake: true
factions: { foxes: { hostile: [hares] }, hares: { neutral: [foxes] } }
npcs: { animal: {} }
spawns:
  - { name: fox, npc: animal, faction: foxes, at: [5, 0] }
  - { name: hare, npc: animal, faction: hares, at: [10, 0] }
expect:
  - { time: 500ms, unit: fox, target: hare }
  - { time: 500ms, unit: hare, state: idle }
  - { time: 2s, unit: hare, state: attacking, reason: hit }
