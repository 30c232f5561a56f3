# An ordered target counts anywhere within sight. It approaches until that is in its box, and comes back when told.
map: |
  ..............................
npcs: { ninja: { brain: summon-ranged, speed: 6 }, post: { brain: still } }
spawns: [{ name: post, npc: post, at: [24, 0] }]
players: [{ name: p, at: [2, 0] }]
script:
  - { time: 0s, do: summon, npc: ninja, by: p, name: ninja, at: [3, 0], stance: passive }
  - { time: 1s, do: order, unit: p, order: attack, target: post }
  - { time: 5s, do: order, unit: ninja, order: follow }
expect:
  - { time: 5s, unit: ninja, at: [18, 0], within: 0 }
  - { time: 5s, event: { type: hit, source: ninja, target: post } }
  - { time: 9s, unit: ninja, at: [5, 0], within: 0 }
