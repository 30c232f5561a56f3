# Health 100, aggroRange 6, speed 3, damage 5 once a second, respawn after 30 s. A player walks at 4.
map: |
  ........................
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players:
  - { name: p, at: [10, 0] }
  - { name: q, at: [23, 0] }
script:
  - { time: 1s, do: move, unit: q, to: [18, 0] }
  - { time: 4s, do: damage, unit: wolf, amount: 100 }
expect:
  - { time: 1100ms, unit: wolf, health: 100, at: [7, 0], within: 0.01 }
  - { time: 2050ms, unit: q, at: [19, 0], within: 0.01 }
  - { time: 4s, unit: p, health: 85 }
  - { time: 34s, unit: wolf, state: dead }
  - { time: 34050ms, unit: wolf, state: idle }
