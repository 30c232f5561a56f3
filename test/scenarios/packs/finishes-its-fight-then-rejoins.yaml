map: |
  ..............................
  ..............................
  ..............................
npcs: { wolf: { aggroRange: 0, walkSpeed: 1, speed: 5 } }
spawns:
  - { name: alpha, npc: wolf, at: [4, 0], patrol: [[20, 0], [4, 0]] }
  - { name: cub, npc: wolf, at: [3, 1], follows: alpha }
players: [{ name: p, at: [2, 2] }]
script:
  - { time: 0s, do: damage, unit: cub, amount: 1, by: p }
  - { time: 5s, do: damage, unit: p, amount: 100 }
expect:
  - { time: 5s, unit: cub, state: attacking, at: [3, 1] }
  - { time: 8s, unit: alpha, at: [12, 0] }
  - { time: 8s, unit: cub, state: idle, at: [11, 1] }
