# It runs past an ally and is hit again, but it has had its call. One that is busy keeps its own target.
map: |
  ........................
npcs: { wolf: { aggroRange: 0, assistRange: 3 } }
spawns:
  - { name: caller, npc: wolf, at: [4, 0] }
  - { name: busy, npc: wolf, at: [2, 0], assistRange: 0 }
  - { name: on-the-way, npc: wolf, at: [10, 0] }
players:
  - { name: p, at: [18, 0] }
  - { name: q, at: [1, 0] }
script:
  - { time: 0s, do: damage, unit: busy, amount: 1, by: q }
  - { time: 1s, do: damage, unit: caller, amount: 1, by: p }
  - { time: 3s, do: damage, unit: caller, amount: 1, by: p }
expect:
  - { time: 5s, unit: on-the-way, state: idle }
  - { time: 5s, unit: busy, target: q }
