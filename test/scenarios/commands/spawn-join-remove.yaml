# A name is taken until its unit is removed, and a removed spawn stays away.
map: |
  ................
  ................
npcs: { post: { brain: still, respawn: 1s } }
spawns: [{ name: old, npc: post, at: [2, 0] }]
script:
  - { time: 0s, do: spawn, name: new, npc: post, area: [6, 0, 4, 2], count: 3, health: 7 }
  - { time: 0s, do: join, name: old, at: [12, 0], rejected: name-taken }
  - { time: 1s, do: remove, unit: old }
  - { time: 2s, do: stop, unit: old, rejected: gone }
  - { time: 3s, do: join, name: old, at: [12, 0] }
expect:
  - { time: 150ms, unit: new-3, health: 7, x: { min: 6, max: 9 } }
  - { time: 3s, unit: old, exists: false }
  - { time: 3150ms, unit: old, at: [12, 0] }
