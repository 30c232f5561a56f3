# A flight ends at the leash, or when the target is lost.
map: |
  ..............................
npcs: { wolf: { fleeBelow: 50, aggroRange: 0 } }
spawns:
  - { name: tethered, npc: wolf, at: [4, 0], leashRange: 5 }
  - { name: free, npc: wolf, at: [4, 0] }
players: [{ name: p, at: [2, 0] }]
script:
  - { time: 0s, do: damage, unit: tethered, amount: 50, by: p }
  - { time: 0s, do: damage, unit: free, amount: 50, by: p }
  - { time: 3s, do: remove, unit: p }
expect:
  - { time: 2s, event: { unit: tethered, from: fleeing, to: returning, reason: leashed } }
  - { time: 3200ms, event: { unit: free, from: fleeing, to: returning, reason: target-lost } }
