# It sleeps while the player is 9 tiles off, and wakes at exactly 8.
map: |
  ........................
sight: 8
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [10, 0], patrol: [[2, 0], [10, 0]] }]
players: [{ name: p, at: [19, 0] }]
script: [{ time: 3s, do: teleport, unit: p, to: [18, 0] }]
expect:
  - { time: 3s, unit: wolf, at: [10, 0], within: 0 }
  - { time: 4s, unit: wolf, x: { max: 9 } }
