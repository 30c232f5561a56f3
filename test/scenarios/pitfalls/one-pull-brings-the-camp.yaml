# Those who were called do not call.
map: |
  ........................
npcs: { wolf: { aggroRange: 0, assistRange: 4 } }
spawns:
  - { name: pulled, npc: wolf, at: [6, 0] }
  - { name: second, npc: wolf, at: [10, 0] }
  - { name: third, npc: wolf, at: [14, 0] }
players: [{ name: p, at: [0, 0] }]
script: [{ time: 0s, do: damage, unit: pulled, amount: 1, by: p }]
expect:
  - { time: 3s, unit: second, state: attacking }
  - { time: 3s, unit: third, state: idle }
