# Once there is a route it stops evading at once, even if the route has a bend.
map: |
  ......#.~~~.....
  ......#.~.~.....
  ........~~~.....
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [7, 0] }]
players: [{ name: p, at: [9, 1] }]
script:
  - { time: 2s, do: teleport, unit: p, to: [3, 0] }
  - { time: 2200ms, do: damage, unit: wolf, amount: 10, by: p }
expect: [{ time: 2300ms, unit: wolf, health: 90, target: p }]
