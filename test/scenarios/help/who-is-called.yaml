# Idle NPCs of its own faction, within assistRange and in line of sight, a tick later.
map: |
  ................
  ......###.......
  ................
npcs: { wolf: { aggroRange: 0, assistRange: 4 } }
spawns:
  - { name: caller, npc: wolf, at: [7, 0] }
  - { name: at-the-limit, npc: wolf, at: [11, 0] }
  - { name: too-far, npc: wolf, at: [2, 0] }
  - { name: behind-the-wall, npc: wolf, at: [7, 2] }
  - { name: stranger, npc: wolf, at: [6, 0], faction: beasts }
players: [{ name: p, at: [15, 0] }]
script: [{ time: 1s, do: damage, unit: caller, amount: 1, by: p }]
expect:
  - { time: 1050ms, unit: at-the-limit, state: idle }
  - { time: 1100ms, unit: at-the-limit, state: attacking, reason: called, target: p }
  - { time: 3s, event: { to: attacking }, count: 2 }
