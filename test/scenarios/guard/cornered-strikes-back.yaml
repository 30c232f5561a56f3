# It strikes only once it can run no farther.
map: |
  ...........
npcs: { wolf: { fleeBelow: 50, weaponRange: 8, aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [3, 0] }]
script: [{ time: 0s, do: damage, unit: wolf, amount: 50, by: p }]
expect:
  - { time: 2s, event: { type: hit, source: wolf }, count: 0 }
  - { time: 3s, event: { type: hit, source: wolf }, count: 1 }
  - { time: 3s, unit: wolf, state: fleeing, at: [10, 0] }
