# It died on its way to the second point, and sets off for the first.
map: |
  ....................
alwaysAwake: true
npcs: { sentry: { walkSpeed: 2, respawn: 1s } }
spawns: [{ name: sentry, npc: sentry, at: [8, 0], patrol: [[12, 0], [2, 0]] }]
script: [{ time: 3s, do: damage, unit: sentry, amount: 100 }]
expect: [{ time: 5050ms, unit: sentry, at: [10, 0] }]
