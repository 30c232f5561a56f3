# Of two lethal hits in one tick, the lower source id kills, whichever came first. ann has the lower id.
map: |
  ................
npcs: { dummy: { brain: still } }
spawns: [{ name: dummy, npc: dummy, at: [8, 0], count: 2 }]
players:
  - { name: ann, at: [2, 0] }
  - { name: bob, at: [9, 0] }
script:
  - { time: 1s, do: damage, unit: dummy-1, amount: 100, by: ann }
  - { time: 1s, do: damage, unit: dummy-1, amount: 100, by: bob }
  - { time: 1s, do: damage, unit: dummy-2, amount: 100, by: bob }
  - { time: 1s, do: damage, unit: dummy-2, amount: 100, by: ann }
expect:
  - { time: 2s, event: { type: died, killer: ann }, count: 2 }
  - { time: 2s, event: { type: died }, count: 2 }
