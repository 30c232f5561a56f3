map: |
  ................
  ................
  ................
npcs: { wisp: { brain: summon-melee, lifetime: 2s } }
players: [{ name: p, at: [8, 1] }]
script: [{ time: 850ms, do: summon, npc: wisp, by: p, name: wisp }]
expect:
  - { time: 4s, event: { type: spawned, unit: wisp, ms: 1000 } }
  - { time: 4s, event: { type: removed, unit: wisp, ms: 3000 } }
