# Having had no route does not make it safe once it has turned to run.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: { fleeBelow: 50, aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players: [{ name: p, at: [9, 1] }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 10, by: p }
  - { time: 500ms, do: damage, unit: wolf, amount: 40, by: p }
  - { time: 1s, do: teleport, unit: p, to: [7, 1] }
  - { time: 2s, do: damage, unit: wolf, amount: 10, by: p }
expect: [{ time: 3s, unit: wolf, state: fleeing, health: 40 }]
