# Each leaves a neutral player alone until that one strikes it, and forgets it once it is out of range.
map: |
  ....................
  ....................
  ....................
npcs:
  boar: { brain: chaser, faction: wild }
  crab: { brain: wanderer, faction: wild, speed: 0 }
  imp: { brain: skirmisher, faction: wild }
spawns:
  - { name: boar, npc: boar, at: [8, 0] }
  - { name: crab, npc: crab, at: [4, 1] }
  - { name: imp, npc: imp, at: [9, 2] }
players: [{ name: p, at: [4, 0], health: 1000 }]
script:
  - { time: 2s, do: damage, unit: boar, amount: 1, by: p }
  - { time: 2s, do: damage, unit: crab, amount: 1, by: p }
  - { time: 2s, do: damage, unit: imp, amount: 1, by: p }
  - { time: 7s, do: teleport, unit: p, to: [19, 0] }
expect:
  - { time: 2s, event: { type: hit, target: p }, count: 0 }
  - { time: 7s, event: { type: state, to: attacking, reason: hit }, count: 3 }
  - { time: 7s, event: { type: hit, source: boar }, count: { min: 2 } }
  - { time: 7s, event: { type: hit, source: crab }, count: { min: 2 } }
  - { time: 7s, event: { type: hit, source: imp }, count: { min: 2 } }
  - { time: 9s, event: { type: state, to: idle }, count: 3 }
