# From the game, or from a player. One that comes while it is returning waits until it is home.
map: |
  ....................
npcs: { shaman: { brain: shaman, aggroRange: 0 } }
spawns: [{ name: shaman, npc: shaman, at: [6, 0] }]
players: [{ name: p, at: [9, 0] }]
script:
  - { time: 0s, do: signal, unit: shaman, name: echo, data: { word: game } }
  - { time: 0s, do: signal, unit: p, target: shaman, name: echo, data: { word: player } }
  - { time: 1s, do: teleport, unit: shaman, to: [12, 0] }
  - { time: 1s, do: reset, unit: shaman }
  - { time: 2s, do: signal, unit: shaman, name: echo, data: { word: late } }
expect:
  - { time: 1s, event: { type: custom, unit: shaman, name: echo, data: { word: game } }, count: 1 }
  - { time: 1s, event: { type: custom, data: { word: player } }, count: 1 }
  - { time: 4s, since: 3s, event: { type: custom, data: { word: late } }, count: 1 }
