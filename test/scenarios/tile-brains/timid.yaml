# It steps away at its full rate until the player is out of aggroRange. Cornered and hit, it never strikes.
map: |
  ....................
npcs: { hare: { brain: timid, speed: 4 } }
spawns:
  - { name: hare, npc: hare, at: [2, 0] }
  - { name: cornered, npc: hare, at: [0, 0] }
players: [{ name: p, at: [1, 0] }]
script: [{ time: 0s, do: attack, unit: p, target: cornered }]
expect:
  - { time: 1550ms, unit: hare, at: [8, 0], within: 0 }
  - { time: 2s, unit: hare, x: { max: 9 } }
  - { time: 4s, unit: p, health: 100 }
