# Two out of reach trade it in less than a second. That does not restart the second, nor keep it from going home.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players: [{ name: p, at: [9, 1], count: 2 }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 5, by: p-1 }
  - { time: 500ms, do: damage, unit: wolf, amount: 10, by: p-2 }
  - { time: 900ms, do: taunt, unit: wolf, by: p-1 }
  - { time: 1300ms, do: damage, unit: wolf, amount: 30, by: p-1 }
  - { time: 1300ms, do: damage, unit: wolf, amount: 30, by: p-2 }
  - { time: 1700ms, do: taunt, unit: wolf, by: p-2, rejected: refused }
  - { time: 7s, do: taunt, unit: wolf, by: p-1, rejected: refused }
  - { time: 7s, do: damage, unit: wolf, amount: 30, by: p-2 }
expect:
  - { time: 800ms, unit: wolf, target: p-2 }
  - { time: 8s, unit: wolf, health: 85 }
  - { time: 11s, unit: wolf, state: idle, health: 100 }
