# Healing stops at full health, and does not raise the dead. `revive` does.
map: |
  ................
players: [{ name: p, at: [8, 0], respawn: never }]
script:
  - { time: 0s, do: revive, unit: p, rejected: refused }
  - { time: 0s, do: damage, unit: p, amount: 30 }
  - { time: 1s, do: heal, unit: p, amount: 50 }
  - { time: 2s, do: damage, unit: p, amount: 100 }
  - { time: 3s, do: heal, unit: p, amount: 50, rejected: refused }
  - { time: 4s, do: revive, unit: p }
expect:
  - { time: 1s, unit: p, health: 70 }
  - { time: 2s, unit: p, health: 100 }
  - { time: 4s, event: { type: died, unit: p, killer: null } }
  - { time: 4250ms, unit: p, state: idle, health: 100 }
