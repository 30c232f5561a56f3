# They fight for its faction, and vanish when it resets or dies.
map: |
  ................
  ................
  ................
npcs: { shaman: { brain: shaman, aggroRange: 0 }, imp: { brain: summon-melee, faction: beasts } }
spawns: [{ name: shaman, npc: shaman, at: [7, 1] }]
players: [{ name: p, at: [10, 1] }]
script:
  - { time: 0s, do: signal, unit: shaman, name: imp }
  - { time: 0s, do: signal, unit: shaman, name: imp }
  - { time: 2s, do: reset, unit: shaman }
  - { time: 3s, do: signal, unit: shaman, name: imp }
  - { time: 4s, do: damage, unit: shaman, amount: 100 }
expect:
  - { time: 2s, event: { type: spawned, npc: imp }, count: 2 }
  - { time: 2s, event: { type: hit, target: p } }
  - { time: 3s, event: { type: removed, reason: owner-reset }, count: 2 }
  - { time: 5s, event: { type: removed, reason: owner-died }, count: 1 }
