# Just after a respawn it does not answer a call.
map: |
  ....................
npcs: { wolf: { aggroRange: 0, assistRange: 4, respawn: 1s } }
spawns:
  - { name: caller, npc: wolf, at: [8, 0] }
  - { name: reborn, npc: wolf, at: [6, 0] }
players: [{ name: p, at: [16, 0] }]
script:
  - { time: 0s, do: damage, unit: reborn, amount: 100 }
  - { time: 2s, do: damage, unit: caller, amount: 1, by: p }
expect: [{ time: 4s, unit: reborn, state: idle, reason: respawned }]
