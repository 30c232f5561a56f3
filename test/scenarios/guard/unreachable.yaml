# After 1 s with no route it evades. After 5 s it gives up, and ignores the player until there is a way.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players: [{ name: p, at: [9, 1] }]
script:
  - { time: 1s, do: damage, unit: wolf, amount: 10, by: p }
  - { time: 1050ms, do: damage, unit: wolf, amount: 20, by: p }
  - { time: 9s, do: teleport, unit: p, to: [2, 1] }
expect:
  - { time: 2s, unit: wolf, health: 90 }
  - { time: 2s, event: { type: evaded, source: p, target: wolf, amount: 20 } }
  - { time: 5050ms, unit: wolf, state: attacking }
  - { time: 5100ms, unit: wolf, state: returning, reason: unreachable }
  - { time: 9s, event: { reason: sighted }, count: 1 }
  - { time: 9250ms, unit: wolf, state: attacking, reason: sighted }
