# One strike, by the rules: in range, in line of sight, and after attackDelay.
map: |
  .........#......
npcs: { post: { brain: still } }
spawns:
  - { name: near, npc: post, at: [5, 0] }
  - { name: far, npc: post, at: [4, 0] }
  - { name: hidden, npc: post, at: [10, 0] }
players: [{ name: p, at: [8, 0], weaponRange: 3, damage: 10 }]
script:
  - { time: 0s, do: attack, unit: p, target: far, rejected: refused }
  - { time: 0s, do: attack, unit: p, target: hidden, rejected: refused }
  - { time: 1s, do: attack, unit: p, target: near }
  - { time: 1950ms, do: attack, unit: p, target: near, rejected: refused }
  - { time: 2s, do: attack, unit: p, target: near }
expect:
  - { time: 5s, unit: near, health: 80 }
  - { time: 5s, event: { type: hit }, count: 2 }
