# It runs at its speed, stops once within weaponRange, and strikes once per attackDelay.
map: |
  ....................
npcs: { wolf: { aggroRange: 10, speed: 5, weaponRange: 3, attackDelay: 500ms, damage: 7 } }
spawns: [{ name: wolf, npc: wolf, at: [4, 0] }]
players: [{ name: p, at: [12, 0] }]
expect:
  - { time: 600ms, unit: wolf, at: [6.5, 0], within: 0.01 }
  - { time: 1100ms, event: { type: hit }, count: 0 }
  - { time: 3100ms, event: { type: hit, source: wolf, target: p, amount: 7 }, count: 4 }
  - { time: 3150ms, unit: p, health: 65 }
  - { time: 3150ms, unit: wolf, at: [9, 0], within: 0.01 }
