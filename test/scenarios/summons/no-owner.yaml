# A summon's brain on a plain spawn does nothing.
map: |
  ................
  ................
  ................
npcs: { dog: { brain: summon-melee }, ninja: { brain: summon-ranged } }
spawns:
  - { name: dog, npc: dog, at: [8, 1] }
  - { name: ninja, npc: ninja, at: [9, 1] }
players: [{ name: p, at: [7, 1] }]
expect:
  - { time: 11s, unit: ninja, at: [9, 1], within: 0 }
  - { time: 11s, unit: p, health: 100 }
