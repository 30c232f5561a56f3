# It cannot walk at all. It stays at 8 tiles, and at 9 it reappears with the wounds it had.
map: |
  ........................
  ........................
sight: 8
npcs: { totem: { brain: summon-melee, speed: 0 } }
players: [{ name: p, at: [4, 0] }]
script:
  - { time: 0s, do: summon, npc: totem, by: p, name: totem, at: [3, 0] }
  - { time: 500ms, do: damage, unit: totem, amount: 30 }
  - { time: 500ms, do: move, unit: p, to: [11, 0] }
  - { time: 4s, do: move, unit: p, to: [12, 0] }
expect:
  - { time: 4s, unit: totem, at: [3, 0] }
  - { time: 5s, unit: totem, health: 70, near: { unit: p, within: 1.5 } }
