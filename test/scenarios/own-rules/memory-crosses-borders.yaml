# The wrapped guard chases across two regions, and the memory goes along. A respawn resets it.
map: |
  ..............................
npcs: { shaman: { brain: shaman, speed: 8, respawn: 1s, leashRange: 30 } }
spawns: [{ name: shaman, npc: shaman, at: [2, 0] }]
players: [{ name: p, at: [24, 0] }]
script:
  - { time: 0s, do: signal, unit: shaman, name: hello }
  - { time: 1s, do: damage, unit: shaman, amount: 1, by: p }
  - { time: 4s, do: signal, unit: shaman, name: hello }
  - { time: 5s, do: damage, unit: shaman, amount: 100 }
expect:
  - { time: 5s, unit: shaman, x: { min: 22 }, memory: { signals: 2 }, shown: { signals: 2 } }
  - { time: 7s, unit: shaman, state: idle, memory: { signals: 0 } }
