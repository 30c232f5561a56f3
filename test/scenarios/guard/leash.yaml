# At leashRange from its anchor it heals, forgets, and runs back across the regions.
map: |
  ..............................
npcs: { wolf: { leashRange: 15, speed: 5 } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players: [{ name: p, at: [28, 0] }]
script: [{ time: 1s, do: damage, unit: wolf, amount: 40, by: p }]
expect:
  - { time: 4050ms, unit: wolf, state: attacking, health: 60 }
  - {
      time: 4100ms,
      unit: wolf,
      state: returning,
      reason: leashed,
      health: 100,
      target: null,
      at: [17, 0],
      within: 0.01,
    }
  - { time: 7s, unit: wolf, state: returning }
  - { time: 7200ms, unit: wolf, state: idle, reason: home, at: [2, 0], within: 0 }
