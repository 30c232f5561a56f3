# Damage and healing work at any range. From beyond sight they earn credit, but no threat.
map: |
  ........................................
sight: 8
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [38, 0] }]
script:
  - { time: 1s, do: damage, unit: wolf, amount: 60, by: p }
  - { time: 2s, do: heal, unit: wolf, amount: 10, by: p }
  - { time: 3s, do: damage, unit: wolf, amount: 50, by: p }
expect:
  - { time: 2500ms, unit: wolf, health: 50, target: null }
  - { time: 2500ms, event: { type: state }, count: 0 }
  - { time: 4s, event: { type: died, killer: p, contributors: [{ source: p, damage: 110 }] } }
