# What is in reach is struck, even outside the chaser's aggroRange or the summon's box of 5.
map: |
  ....................
npcs:
  ghoul: { brain: chaser, aggroRange: 2, weaponRange: 7 }
  lancer: { brain: summon-melee, weaponRange: 7 }
spawns: [{ name: ghoul, npc: ghoul, at: [12, 0] }]
players: [{ name: p, at: [4, 0] }]
script: [{ time: 0s, do: summon, npc: lancer, by: p, name: lancer, at: [5, 0] }]
expect:
  - { time: 2s, event: { type: hit, source: ghoul, target: lancer } }
  - { time: 2s, event: { type: hit, source: lancer, target: ghoul } }
