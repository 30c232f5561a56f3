# Health a second, up to the maximum, for players too.
map: |
  ................
players: [{ name: p, at: [8, 0], regen: 10 }]
script: [{ time: 1s, do: damage, unit: p, amount: 35 }]
expect:
  - { time: 3050ms, unit: p, health: 85 }
  - { time: 6s, unit: p, health: 100 }
