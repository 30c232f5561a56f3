map: |
  ........................................
sight: 8
alwaysAwake: true
npcs: { wolf: { walkSpeed: 3 } }
spawns:
  - { name: alpha, npc: wolf, at: [4, 0], patrol: [[38, 0]] }
  - { name: cub, npc: wolf, at: [2, 0], follows: alpha }
script: [{ time: 3s, do: teleport, unit: alpha, to: [38, 0] }]
expect:
  - { time: 3s, unit: cub, at: [11, 0] }
  - { time: 7s, unit: cub, at: [2, 0], within: 0 }
