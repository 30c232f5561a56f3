# The player never moves, and is attacked as soon as the grace of 2 s is over.
map: |
  ................
npcs: { wolf: { respawn: 1s } }
spawns: [{ name: wolf, npc: wolf, at: [8, 0] }]
players: [{ name: p, at: [8, 0] }]
script: [{ time: 1s, do: damage, unit: wolf, amount: 100, by: p }]
expect:
  - { time: 4s, unit: wolf, state: idle }
  - { time: 4050ms, unit: wolf, state: attacking, reason: sighted }
