map: |
  ........#.......
  ........#.......
  ................
npcs: { wolf: {}, ghoul: { brain: chaser }, hare: { brain: timid } }
spawns:
  - { name: wolf, npc: wolf, at: [7, 0] }
  - { name: ghoul, npc: ghoul, at: [6, 0] }
  - { name: hare, npc: hare, at: [5, 0], wander: 0 }
players: [{ name: p, at: [9, 0] }]
script: [{ time: 2s, do: move, unit: p, to: [7, 2] }]
expect:
  - { time: 2s, event: { type: state }, count: 0 }
  - { time: 4500ms, event: { reason: sighted }, count: 3 }
