map: |
  ....................
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [18, 0] }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 30, by: p }
  - { time: 3s, do: reset, unit: wolf }
expect:
  - { time: 3150ms, unit: wolf, state: returning, health: 100, target: null }
  - { time: 7s, unit: wolf, state: idle, at: [4, 0] }
