# A living unit refuses the step east, so it goes north-east. A dead one does not.
map: |
  ................
  ................
  ................
npcs: { ghoul: { brain: chaser, speed: 1 }, post: { brain: still } }
spawns:
  - { name: ghoul, npc: ghoul, at: [6, 1] }
  - { name: post, npc: post, at: [7, 1] }
  - { name: corpse, npc: post, at: [8, 1] }
players: [{ name: p, at: [12, 1] }]
script: [{ time: 0s, do: damage, unit: corpse, amount: 100 }]
expect:
  - { time: 1500ms, unit: ghoul, at: [7, 0], within: 0 }
  - { time: 2950ms, unit: ghoul, at: [8, 1], within: 0 }
