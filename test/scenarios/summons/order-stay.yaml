map: |
  ....................
npcs: { dog: { brain: summon-melee } }
players: [{ name: p, at: [4, 0] }]
script:
  - { time: 0s, do: order, unit: p, order: stay, rejected: refused }
  - { time: 500ms, do: summon, npc: dog, by: p, name: dog, at: [3, 0] }
  - { time: 1s, do: order, unit: p, order: stay }
  - { time: 1s, do: move, unit: p, to: [14, 0] }
  - { time: 4s, do: order, unit: p, order: follow }
expect:
  - { time: 4s, unit: dog, at: [3, 0], within: 0 }
  - { time: 9s, unit: dog, at: [13, 0], within: 0 }
