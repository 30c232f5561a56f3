# Walled off from its anchor, it jumps there after 5 s.
map: |
  ............#...
npcs: { wolf: { aggroRange: 0, leashRange: 8 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [1, 0] }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 1, by: p }
  - { time: 850ms, do: teleport, unit: wolf, to: [14, 0] }
expect:
  - { time: 1s, unit: wolf, state: returning }
  - { time: 6s, unit: wolf, state: returning, at: [14, 0] }
  - { time: 6150ms, unit: wolf, state: idle, reason: home, at: [2, 0] }
