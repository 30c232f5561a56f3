# At fleeBelow 100: 101 fights, 100 flees, 110 still flees, and 111 fights.
map: |
  ........................................
npcs: { wolf: { health: 200, fleeBelow: 100, leashRange: 40 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [3, 0] }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 99, by: p }
  - { time: 1s, do: damage, unit: wolf, amount: 1, by: p }
  - { time: 2s, do: heal, unit: wolf, amount: 10 }
  - { time: 3s, do: heal, unit: wolf, amount: 1 }
expect:
  - { time: 1s, unit: wolf, state: attacking }
  - { time: 1100ms, unit: wolf, state: fleeing, reason: wounded }
  - { time: 3s, unit: wolf, state: fleeing, health: 110, at: [9.7, 0], within: 0.05 }
  - { time: 3100ms, unit: wolf, state: attacking, reason: recovered }
