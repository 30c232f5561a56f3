# Dead, gone or beyond sight: each time it takes the next by threat, and after the last it returns.
map: |
  ..............................
sight: 10
npcs: { wolf: { speed: 0, aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [8, 0] }]
players:
  - { name: first, at: [4, 0] }
  - { name: second, at: [2, 0] }
  - { name: third, at: [10, 0] }
script:
  - { time: 0s, do: damage, unit: wolf, amount: 30, by: first }
  - { time: 500ms, do: damage, unit: wolf, amount: 10, by: third }
  - { time: 500ms, do: damage, unit: wolf, amount: 20, by: second }
  - { time: 1s, do: damage, unit: first, amount: 100 }
  - { time: 2s, do: remove, unit: second }
  - { time: 3s, do: teleport, unit: third, to: [18, 0] }
  - { time: 4s, do: teleport, unit: third, to: [19, 0] }
expect:
  - { time: 1s, unit: wolf, target: first }
  - { time: 1150ms, unit: wolf, target: second }
  - { time: 2150ms, unit: wolf, target: third }
  - { time: 4s, event: { type: state, unit: wolf }, count: 1 }
  - { time: 4300ms, event: { unit: wolf, from: attacking, to: returning, reason: target-lost } }
