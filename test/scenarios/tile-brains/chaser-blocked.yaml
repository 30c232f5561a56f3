# Its way is blocked at 50 ms and clear just after. It tries again a second later.
map: |
  ................
npcs: { ghoul: { brain: chaser }, post: { brain: still } }
spawns:
  - { name: ghoul, npc: ghoul, at: [6, 0] }
  - { name: post, npc: post, at: [7, 0] }
players: [{ name: p, at: [11, 0] }]
script: [{ time: 0s, do: remove, unit: post }]
expect:
  - { time: 1050ms, unit: ghoul, at: [6, 0], within: 0 }
  - { time: 1100ms, unit: ghoul, x: { min: 6.1 } }
