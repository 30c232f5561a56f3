map: |
  ................
npcs: { wolf: { respawn: 1s, respawnGrace: 5s } }
spawns: [{ name: wolf, npc: wolf, at: [8, 0] }]
players: [{ name: p, at: [7, 0] }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 100 }
  - { time: 3s, do: attack, unit: p, target: wolf }
expect:
  - { time: 3s, unit: wolf, state: idle }
  - { time: 3150ms, unit: wolf, state: attacking, reason: hit }
