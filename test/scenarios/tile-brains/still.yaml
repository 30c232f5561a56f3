# Under its name and its three numbers, it does nothing, even when it is hit.
map: |
  ................
  ................
  ................
npcs: { post: { brain: still } }
spawns:
  - { name: post, npc: post, at: [8, 1] }
  - { npc: post, at: [7, 0], brain: 0 }
  - { npc: post, at: [7, 2], brain: 1 }
  - { npc: post, at: [6, 1], brain: 6 }
players: [{ name: p, at: [7, 1] }]
script: [{ time: 0s, do: attack, unit: p, target: post }]
expect:
  - { time: 3s, unit: post, health: 95, at: [8, 1], within: 0 }
  - { time: 3s, unit: p, health: 100 }
