# Neither zone has a player. Only the one that is always awake moves.
npcs: { wolf: {} }
zones:
  lively:
    map: |
      ................
    alwaysAwake: true
    spawns: [{ name: walker, npc: wolf, at: [2, 0], patrol: [[14, 0], [2, 0]] }]
  quiet:
    map: |
      ................
    spawns: [{ name: sleeper, npc: wolf, at: [2, 0], patrol: [[14, 0], [2, 0]] }]
expect:
  - { time: 6s, unit: walker, at: [11, 0] }
  - { time: 6s, unit: sleeper, at: [2, 0], within: 0 }
