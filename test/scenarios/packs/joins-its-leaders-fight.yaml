# With no assistRange, and blind itself.
map: |
  ....................
npcs: { wolf: { aggroRange: 0 } }
spawns:
  - { name: alpha, npc: wolf, at: [9, 0] }
  - { name: cub, npc: wolf, at: [6, 0], follows: alpha }
players: [{ name: p, at: [16, 0] }]
script: [{ time: 1s, do: damage, unit: alpha, amount: 1, by: p }]
expect: [{ time: 1150ms, unit: cub, state: attacking, reason: called, target: p }]
