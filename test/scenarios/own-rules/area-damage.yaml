# All that it may fight, in range and in line of sight. The amount is a setting.
map: |
  .....#..........
npcs: { shaman: { brain: shaman, aggroRange: 0, settings: { power: 25 } } }
spawns:
  - { name: shaman, npc: shaman, at: [6, 0] }
  - { name: ally, npc: shaman, at: [7, 0] }
players:
  - { name: at-the-edge, at: [9, 0] }
  - { name: outside, at: [10, 0] }
  - { name: sheltered, at: [4, 0] }
script: [{ time: 0s, do: signal, unit: shaman, name: quake }]
expect:
  - { time: 1s, unit: at-the-edge, health: 75 }
  - { time: 1s, event: { type: hit }, count: 1 }
  - { time: 1s, event: { type: custom, data: { struck: 1 } } }
