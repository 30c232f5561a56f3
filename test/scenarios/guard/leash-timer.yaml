# Hits keep it past its leash. Its own blows do not.
map: |
  ....................
npcs: { wolf: { leashRange: 4, leashTimer: 3s } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [12, 0] }]
script:
  - { time: 1s, do: damage, unit: wolf, amount: 1, by: p }
  - { time: 3s, do: damage, unit: wolf, amount: 1, by: p }
expect:
  - { time: 6s, event: { type: hit, source: wolf }, count: { min: 2 } }
  - { time: 6s, unit: wolf, state: attacking }
  - { time: 6050ms, unit: wolf, state: returning, reason: leashed }
