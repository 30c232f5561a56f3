# It drops the one that it cannot reach, and goes on evading that one while it fights the other.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players:
  - { name: sniper, at: [9, 1] }
  - { name: knight, at: [1, 1] }
script:
  - { time: 0s, do: damage, unit: wolf, amount: 30, by: sniper }
  - { time: 2s, do: damage, unit: wolf, amount: 10, by: knight }
  - { time: 6s, do: damage, unit: wolf, amount: 30, by: sniper }
expect:
  - { time: 5s, unit: wolf, target: sniper, health: 60 }
  - { time: 7s, unit: wolf, target: knight, health: 60 }
