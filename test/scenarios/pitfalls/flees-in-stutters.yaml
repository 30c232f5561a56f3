# Five seconds of flight cover five times its speed.
map: |
  ..............................
npcs: { wolf: { fleeBelow: 50, aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [2, 0] }]
script: [{ time: 1s, do: damage, unit: wolf, amount: 50, by: p }]
expect: [{ time: 6150ms, unit: wolf, at: [19, 0], within: 0.02 }]
