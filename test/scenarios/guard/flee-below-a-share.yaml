# 20% of 80 is 16. Regeneration brings it back above 17.6.
map: |
  ..............................
npcs: { wolf: { health: 80, fleeBelow: 20%, regen: 1 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [3, 0] }]
script: [{ time: 1s, do: damage, unit: wolf, amount: 64, by: p }]
expect:
  - { time: 2600ms, unit: wolf, state: fleeing, health: 17.5 }
  - { time: 2900ms, unit: wolf, state: attacking, reason: recovered }
