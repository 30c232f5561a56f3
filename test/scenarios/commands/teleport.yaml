# A jump takes two ticks more than other commands, however short it is.
zones:
  field:
    map: |
      ...............#
    players: [{ name: p, at: [2, 0] }]
  cave:
    map: |
      ................
script:
  - { time: 0s, do: teleport, unit: p, to: [15, 0], rejected: invalid }
  - { time: 1s, do: teleport, unit: p, to: [3, 0] }
  - { time: 2s, do: teleport, unit: p, zone: cave, to: [15, 0] }
expect:
  - { time: 1100ms, unit: p, at: [2, 0] }
  - { time: 1150ms, unit: p, at: [3, 0] }
  - { time: 2150ms, unit: p, zone: cave, at: [15, 0] }
