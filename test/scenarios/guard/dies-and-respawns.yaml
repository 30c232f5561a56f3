# It appears at its spawn at full health, wherever it died. The event has all that loot needs.
map: |
  ........................
npcs: { wolf: { respawn: 2s, aggroRange: 0, data: { level: 3 } } }
spawns: [{ name: wolf, npc: wolf, at: [2, 0] }]
players:
  - { name: p, at: [22, 0] }
  - { name: q, at: [23, 0] }
script:
  - { time: 0s, do: damage, unit: wolf, amount: 70, by: p }
  - { time: 5s, do: damage, unit: wolf, amount: 30, by: q }
expect:
  - time: 6s
    event:
      type: died
      killer: q
      npc: wolf
      data: { level: 3 }
      contributors: [{ source: p, damage: 70 }, { source: q, damage: 30 }]
  - { time: 7s, unit: wolf, state: dead, health: 0, target: null, x: { min: 16 } }
  - { time: 7050ms, unit: wolf, state: idle, health: 100, at: [2, 0], within: 0 }
