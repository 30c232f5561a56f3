# A post blocks the way at 1050 ms and is gone just after. The summons try again at 2050 ms.
map: |
  ........................
npcs:
  { dog: { brain: summon-melee }, ninja: { brain: summon-ranged }, post: { brain: still, faction: beasts } }
spawns:
  - { name: west, npc: post, at: [5, 0] }
  - { name: east, npc: post, at: [17, 0] }
players: [{ name: p, at: [11, 0] }]
script:
  - { time: 900ms, do: summon, npc: dog, by: p, name: dog, at: [4, 0] }
  - { time: 900ms, do: summon, npc: ninja, by: p, name: ninja, at: [18, 0] }
  - { time: 1100ms, do: remove, unit: west }
  - { time: 1100ms, do: remove, unit: east }
expect:
  - { time: 2050ms, unit: dog, at: [4, 0], within: 0 }
  - { time: 2050ms, unit: ninja, at: [18, 0], within: 0 }
  - { time: 2100ms, unit: dog, x: { min: 4.1 } }
  - { time: 2100ms, unit: ninja, x: { max: 17.9 } }
