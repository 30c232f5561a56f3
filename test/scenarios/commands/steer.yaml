# It walks on, slides along the edge of the map, and stops in the corner.
map: |
  ........................
  ........................
  ........................
players: [{ name: p, at: [2, 0] }]
script:
  - { time: 950ms, do: steer, unit: p, heading: [1, 0] }
  - { time: 5450ms, do: steer, unit: p, heading: [1, 1] }
expect:
  - { time: 5500ms, unit: p, at: [20, 0], within: 0.02 }
  - { time: 8s, unit: p, at: [23.4, 2.4], within: 0.25 }
