# It steps towards its owner until it is in box 3, and there it looks every 500 ms.
map: |
  ....................
npcs: { ninja: { brain: 8, speed: 5 } }
players: [{ name: p, at: [14, 0] }]
script:
  - { time: 900ms, do: summon, npc: ninja, by: p, name: ninja, at: [6, 0] }
  - { time: 2100ms, do: move, unit: p, to: [18, 0] }
expect:
  - { time: 2050ms, unit: ninja, at: [11, 0], within: 0 }
  - { time: 2550ms, unit: ninja, at: [11, 0], within: 0 }
  - { time: 2600ms, unit: ninja, x: { min: 11.1 } }
  - { time: 5s, unit: ninja, at: [15, 0], within: 0 }
