# The most wounded of its faction within aggroRange, once per attackDelay. With nobody, it waits 750 ms.
map: |
  ....................
alwaysAwake: true
npcs: { priest: { brain: 5, healing: 20 }, post: { brain: still } }
spawns:
  - { name: priest, npc: priest, at: [7, 0] }
  - { name: grazed, npc: post, at: [8, 0] }
  - { name: maimed, npc: post, at: [13, 0] }
  - { name: too-far, npc: post, at: [0, 0] }
  - { name: stranger, npc: post, at: [6, 0], faction: beasts }
script:
  - { time: 0s, do: damage, unit: grazed, amount: 20 }
  - { time: 0s, do: damage, unit: maimed, amount: 30 }
  - { time: 0s, do: damage, unit: too-far, amount: 90 }
  - { time: 0s, do: damage, unit: stranger, amount: 90 }
expect:
  - { time: 6s, event: { type: healed, source: priest, target: maimed, amount: 20, ms: 850 } }
  - { time: 6s, event: { type: healed, target: grazed, ms: 1850 } }
  - { time: 6s, event: { type: healed }, count: 3 }
  - { time: 6s, unit: maimed, health: 100 }
