map: |
  ....................
npcs: { wolf: { aggroRange: 0, respawn: 1s } }
spawns:
  - { name: alpha, npc: wolf, at: [3, 0] }
  - { name: cub, npc: wolf, at: [2, 0], follows: alpha }
players: [{ name: p, at: [14, 0] }]
script:
  - { time: 0s, do: damage, unit: alpha, amount: 1, by: p }
  - { time: 4s, do: damage, unit: alpha, amount: 100, by: p }
expect:
  - { time: 8s, unit: alpha, state: idle, at: [3, 0] }
  - { time: 8s, unit: cub, target: p, near: { unit: p, within: 1.5 } }
  - { time: 8s, event: { type: state, unit: cub }, count: 1 }
