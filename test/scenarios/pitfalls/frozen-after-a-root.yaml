# It loses its target while rooted, and goes home when the root ends.
map: |
  ....................
npcs: { wolf: { aggroRange: 16 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [18, 0] }]
script:
  - { time: 3050ms, do: root, unit: wolf, for: 7s }
  - { time: 4s, do: remove, unit: p }
expect:
  - { time: 10s, unit: wolf, state: returning, at: [11, 0], within: 0.05 }
  - { time: 11600ms, unit: wolf, at: [6.5, 0], within: 0.05 }
  - { time: 13500ms, unit: wolf, state: idle, at: [2, 0] }
