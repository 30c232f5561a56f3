# It keeps landing shots on a player who backs off, and gives up at its leash all the same.
map: |
  ..............................
npcs: { archer: { weaponRange: 6, leashRange: 8, leashTimer: 2s } }
spawns: [{ name: archer, npc: archer, at: [2, 0] }]
players: [{ name: p, at: [8, 0], speed: 2 }]
script: [{ time: 0s, do: move, unit: p, to: [29, 0] }]
expect:
  - { time: 4s, event: { type: hit, source: archer }, count: { min: 3 } }
  - { time: 5s, unit: archer, state: returning, reason: leashed }
