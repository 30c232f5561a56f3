# It follows past any leash, and minds the nearest enemy and not the one that hurt it.
map: |
  ........................
npcs: { ghoul: { brain: chaser, leashRange: 3 } }
spawns: [{ name: ghoul, npc: ghoul, at: [4, 0] }]
players:
  - { name: p, at: [7, 0], speed: 3 }
  - { name: q, at: [0, 0] }
script:
  - { time: 0s, do: move, unit: p, to: [20, 0] }
  - { time: 0s, do: damage, unit: ghoul, amount: 50, by: q }
expect: [{ time: 7s, unit: ghoul, target: p, health: 50, at: [19, 0] }]
