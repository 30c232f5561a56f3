# The slow one is on its way to (8, 1) when the other looks, so the other takes its first fallback.
map: |
  ................
  ................
  ................
npcs: { ghoul: { brain: chaser, speed: 1 } }
spawns: [{ name: slow, npc: ghoul, at: [7, 0], speed: 0.2 }]
players: [{ name: p, at: [12, 1] }]
script: [{ time: 500ms, do: spawn, name: late, npc: ghoul, at: [7, 1] }]
expect: [{ time: 1950ms, unit: late, at: [8, 0], within: 0.05 }]
