# Nobody strikes it, and nobody starts a fight with it.
map: |
  ................
npcs: { wolf: {}, merchant: { brain: still, faction: beasts, attackable: false } }
spawns:
  - { name: merchant, npc: merchant, at: [8, 0] }
  - { name: wolf, npc: wolf, at: [5, 0] }
players: [{ name: ghost, at: [7, 0], attackable: false }]
script: [{ time: 0s, do: attack, unit: ghost, target: merchant, rejected: refused }]
expect:
  - { time: 1s, unit: merchant, health: 100 }
  - { time: 1s, unit: wolf, state: idle }
