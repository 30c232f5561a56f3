map: |
  ................
npcs: { wolf: { health: 50, respawn: 1s } }
spawns:
  - { name: plain, npc: wolf, at: [4, 0] }
  - { name: rare, npc: wolf, at: [12, 0], health: 200, respawn: never }
script:
  - { time: 1s, do: damage, unit: plain, amount: 200 }
  - { time: 1s, do: damage, unit: rare, amount: 200 }
expect:
  - { time: 1s, unit: rare, health: 200 }
  - { time: 32s, unit: plain, health: 50 }
  - { time: 32s, unit: rare, state: dead }
