# Commands that meet a unit in mid-jump land once each, and in order.
map: |
  ........................
players: [{ name: p, at: [2, 0] }]
script:
  - { time: 1s, do: teleport, unit: p, to: [20, 0] }
  - { time: 1s, do: damage, unit: p, amount: 60 }
  - { time: 1050ms, do: heal, unit: p, amount: 100 }
  - { time: 1100ms, do: damage, unit: p, amount: 10 }
  - { time: 1150ms, do: move, unit: p, to: [18, 0] }
expect:
  - { time: 1350ms, unit: p, health: 90 }
  - { time: 2s, unit: p, health: 90, at: [18, 0], within: 0 }
