# It looks at 50 ms, 1050 ms and 2050 ms, and at no time between.
map: |
  ................
npcs: { ghoul: { brain: chaser } }
spawns: [{ name: ghoul, npc: ghoul, at: [4, 0] }]
players: [{ name: p, at: [11, 0] }]
script: [{ time: 1s, do: teleport, unit: p, to: [10, 0] }]
expect:
  - { time: 2050ms, unit: ghoul, at: [4, 0], within: 0 }
  - { time: 2100ms, unit: ghoul, x: { min: 4.1 } }
