# The leash runs from where the fight began, and not from the spawn.
map: |
  ..............................
npcs: { sentry: { leashRange: 5, aggroRange: 3, walkSpeed: 6 } }
spawns: [{ name: sentry, npc: sentry, at: [2, 0], patrol: [[28, 0], [2, 0]] }]
players: [{ name: p, at: [26, 0] }]
expect:
  - { time: 7s, event: { type: hit, source: sentry }, count: { min: 2 } }
  - { time: 7s, event: { to: returning }, count: 0 }
