map: |
  ........#.......
  ........#.......
  ................
players: [{ name: p, at: [6, 0] }]
script:
  - { time: 0s, do: move, unit: p, to: [8, 0], rejected: refused }
  - { time: 0s, do: move, unit: p, to: [10, 0] }
  - { time: 3s, do: move, unit: p, to: [15, 0] }
  - { time: 3500ms, do: stop, unit: p }
expect:
  - { time: 850ms, unit: p, y: { min: 1.5 } }
  - { time: 3s, unit: p, at: [10, 0], within: 0 }
  - { time: 5s, unit: p, at: [12, 0], within: 0.01 }
