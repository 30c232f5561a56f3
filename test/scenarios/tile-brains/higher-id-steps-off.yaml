# Both take (8, 1) in the same tick. ann has the lower id, and keeps it.
map: |
  ................
  ................
  ................
npcs: { ghoul: { brain: chaser } }
spawns:
  - { name: ann, npc: ghoul, at: [7, 0] }
  - { name: bob, npc: ghoul, at: [7, 1] }
players: [{ name: p, at: [9, 1] }]
expect:
  - { time: 400ms, unit: bob, at: [8, 1] }
  - { time: 900ms, unit: ann, at: [8, 1], within: 0 }
  - { time: 3s, unit: ann, at: [8, 1], within: 0 }
  - { time: 3s, unit: bob, near: { unit: p, within: 1.5 }, x: { min: 9 } }
