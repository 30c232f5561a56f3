# Both strike in the same tick, so both blows land.
map: |
  ................
alwaysAwake: true
npcs: { duellist: { damage: 100 } }
spawns:
  - { name: red, npc: duellist, at: [7, 0] }
  - { name: blue, npc: duellist, at: [8, 0], faction: players }
expect:
  - { time: 1s, event: { type: died, unit: red, killer: blue } }
  - { time: 1s, event: { type: died, unit: blue, killer: red } }
