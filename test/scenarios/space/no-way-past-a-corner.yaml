# Two blocked tiles that touch at a corner are a closed fence.
map: |
  ........~.......
  .......~........
players: [{ name: p, at: [7, 0] }]
script: [{ time: 0s, do: move, unit: p, to: [8, 1], rejected: refused }]
expect: [{ time: 1s, unit: p, at: [7, 0], within: 0 }]
