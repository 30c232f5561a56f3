# With no player anywhere, enemies sleep side by side. One hit starts a fight, which runs to its end.
map: |
  ................
factions: { town: { hostile: [monsters] } }
npcs: { wolf: { health: 30 }, soldier: { faction: town, damage: 10 } }
spawns:
  - { name: wolf, npc: wolf, at: [5, 0] }
  - { name: soldier, npc: soldier, at: [10, 0] }
script: [{ time: 2s, do: damage, unit: soldier, amount: 1, by: wolf }]
expect:
  - { time: 2s, event: { type: state }, count: 0 }
  - { time: 9s, unit: wolf, state: dead }
  - { time: 9s, unit: soldier, state: idle, reason: home, at: [10, 0] }
