# It loops at half its speed, and waits where a point says so.
map: |
  ................
  ................
  ................
  ................
alwaysAwake: true
npcs: { sentry: { speed: 6 } }
spawns:
  [{ name: sentry, npc: sentry, at: [5, 0], patrol: [[11, 0], { at: [11, 3], wait: 2s }, [5, 3], [5, 0]] }]
expect:
  - { time: 1050ms, unit: sentry, at: [8, 0], within: 0.01 }
  - { time: 3050ms, unit: sentry, at: [11, 3], within: 0 }
  - { time: 5050ms, unit: sentry, at: [11, 3], within: 0 }
  - { time: 6050ms, unit: sentry, at: [8, 3], within: 0.01 }
  - { time: 9050ms, unit: sentry, at: [8, 0], within: 0.01 }
