# A new speed holds from mid-walk, and a new faction is seen at once.
map: |
  ........................
npcs: { wolf: { aggroRange: 24, speed: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [0, 0] }]
players: [{ name: p, at: [4, 0], faction: beasts }]
script:
  - { time: 950ms, do: move, unit: p, to: [23, 0] }
  - { time: 1950ms, do: set, unit: p, speed: 8, health: 250, data: { level: 2 } }
  - { time: 3s, do: set, unit: p, faction: players }
  - { time: 4s, do: damage, unit: p, amount: 250 }
expect:
  - { time: 3s, unit: p, health: 250, at: [16, 0], within: 0.02 }
  - { time: 3s, unit: wolf, state: idle }
  - { time: 3150ms, unit: wolf, target: p }
  - { time: 5s, event: { type: died, data: { level: 2 } } }
