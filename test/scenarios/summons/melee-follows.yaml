# It steps towards its owner until it is in box 1, and there it looks every 500 ms.
map: |
  ....................
npcs: { dog: { brain: 7, speed: 5 } }
players: [{ name: p, at: [12, 0] }]
script:
  - { time: 900ms, do: summon, npc: dog, by: p, name: dog, at: [6, 0] }
  - { time: 2100ms, do: move, unit: p, to: [16, 0] }
expect:
  - { time: 2050ms, unit: dog, at: [11, 0], within: 0 }
  - { time: 2550ms, unit: dog, at: [11, 0], within: 0 }
  - { time: 2600ms, unit: dog, x: { min: 11.1 } }
  - { time: 5s, unit: dog, at: [15, 0], within: 0 }
