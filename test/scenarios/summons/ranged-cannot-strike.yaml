# A wall hides the enemy at 1050 ms. It tries again a second later, however short its attackDelay.
map: |
  ........#.......
  ................
npcs: { ninja: { brain: summon-ranged, attackDelay: 200ms }, post: { brain: still } }
spawns: [{ name: post, npc: post, at: [11, 0] }]
players: [{ name: p, at: [4, 0] }]
script:
  - { time: 900ms, do: summon, npc: ninja, by: p, name: ninja, at: [6, 0] }
  - { time: 1s, do: teleport, unit: post, to: [1, 1] }
expect:
  - { time: 2050ms, event: { type: hit }, count: 0 }
  - { time: 2300ms, event: { type: hit, source: ninja }, count: 2 }
