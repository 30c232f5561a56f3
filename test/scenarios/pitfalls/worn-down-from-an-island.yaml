# Two snipers out of reach shoot by turns. Once it evades the first, it evades the second too.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players: [{ name: sniper, at: [9, 1], count: 2 }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 10, by: sniper-1 }
  - { time: 1500ms, do: damage, unit: wolf, amount: 20, by: sniper-2 }
  - { time: 3s, do: damage, unit: wolf, amount: 70, by: sniper-1 }
  - { time: 3s, do: damage, unit: wolf, amount: 70, by: sniper-2 }
expect:
  - { time: 4s, unit: wolf, health: 90 }
  - { time: 12s, unit: wolf, state: idle, health: 100 }
