# ann has the lower id. That settles a tie, and nothing else.
map: |
  ................
  ................
  ................
npcs: { wolf: { speed: 0 } }
spawns:
  - { name: midway, npc: wolf, at: [8, 0] }
  - { name: aside, npc: wolf, at: [7, 2] }
players:
  - { name: bob, at: [5, 0] }
  - { name: ann, at: [11, 0] }
expect:
  - { time: 1s, unit: midway, target: ann }
  - { time: 1s, unit: aside, target: bob }
