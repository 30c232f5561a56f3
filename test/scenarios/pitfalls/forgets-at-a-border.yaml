# Three regions from home, it still knows its wounds, who comes next by threat, and its anchor.
map: |
  ........................................
npcs: { wolf: { aggroRange: 0, leashRange: 40, speed: 8 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0], patrol: [[5, 0]] }]
players:
  - { name: p, at: [32, 0] }
  - { name: q, at: [34, 0] }
script:
  - { time: 1s, do: damage, unit: wolf, amount: 20, by: p }
  - { time: 1s, do: damage, unit: wolf, amount: 10, by: q }
  - { time: 5s, do: remove, unit: p }
  - { time: 6s, do: remove, unit: q }
expect:
  - { time: 5s, unit: wolf, target: p, health: 70, x: { min: 30 } }
  - { time: 6s, unit: wolf, target: q }
  - { time: 11s, event: { unit: wolf, reason: home, x: 5 } }
