# It goes for an enemy in box 5, and not for one at 6. The kill is its owner's.
map: |
  ....................
npcs: { dog: { brain: summon-melee, damage: 50 }, post: { brain: still } }
spawns: [{ name: post, npc: post, at: [11, 0] }]
players: [{ name: p, at: [4, 0] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog, at: [5, 0] }
  - { time: 2s, do: teleport, unit: post, to: [10, 0] }
expect:
  - { time: 2s, unit: dog, at: [5, 0], within: 0 }
  - { time: 6s, event: { type: hit, source: dog }, count: 2 }
  - { time: 6s, event: { type: died, unit: post, killer: p, contributors: [{ source: p, damage: 100 }] } }
