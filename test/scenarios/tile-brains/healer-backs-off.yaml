# With an enemy in box 3 it is a skirmisher. Once clear, it heals again, and does not strike.
map: |
  ................
npcs: { priest: { brain: healer } }
spawns: [{ name: priest, npc: priest, at: [7, 0] }]
players: [{ name: p, at: [6, 0] }]
script: [{ time: 0s, do: damage, unit: priest, amount: 10 }]
expect:
  - { time: 1s, unit: priest, health: 90 }
  - { time: 3s, unit: priest, health: 100, at: [10, 0], within: 0 }
  - { time: 3s, unit: p, health: 100 }
