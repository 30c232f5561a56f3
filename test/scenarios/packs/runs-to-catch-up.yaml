# Its leader needs 16 s for this stretch. The follower is back in its place within 3 s of the root.
map: |
  ........................
  ........................
alwaysAwake: true
npcs: { wolf: { walkSpeed: 1 } }
spawns:
  - { name: alpha, npc: wolf, at: [4, 0], patrol: [[19, 0]] }
  - { name: cub, npc: wolf, at: [3, 1], follows: alpha }
script: [{ time: 0s, do: root, unit: cub, for: 4s }]
expect: [{ time: 7s, unit: cub, at: [10, 1], within: 1 }]
