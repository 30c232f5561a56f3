# Even a short teleport brings it along. One with a guard's brain does not run back to its old anchor.
map: |
  ........................
  ........................
npcs: { golem: { leashRange: 5 }, post: { brain: still } }
spawns: [{ name: post, npc: post, at: [2, 0] }]
players: [{ name: p, at: [4, 0] }]
script:
  - { time: 0s, do: summon, npc: golem, by: p, name: golem, at: [3, 0] }
  - { time: 500ms, do: damage, unit: golem, amount: 30 }
  - { time: 1s, do: teleport, unit: p, to: [18, 0] }
expect:
  - { time: 1s, unit: golem, target: post }
  - { time: 1250ms, unit: golem, health: 70, near: { unit: p, within: 1.5 } }
  - { time: 3s, unit: golem, health: 70, near: { unit: p, within: 1.5 } }
