# Rooted, it strikes what is in reach but stays put. Afterwards it takes up the chase.
map: |
  ....................
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [6, 0] }]
players: [{ name: p, at: [7, 0] }]
script:
  - { time: 500ms, do: root, unit: wolf, for: 3s }
  - { time: 1500ms, do: move, unit: p, to: [16, 0] }
expect:
  - { time: 1500ms, since: 1s, event: { type: hit, source: wolf }, count: 1 }
  - { time: 3550ms, unit: wolf, state: attacking, at: [6, 0], within: 0 }
  - { time: 4550ms, unit: wolf, at: [9, 0], within: 0.05 }
