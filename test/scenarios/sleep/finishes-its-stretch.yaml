# The player leaves. The wolf walks on to its next point, and sleeps there.
map: |
  ................
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 0], patrol: [[11, 0], [5, 0]] }]
players: [{ name: p, at: [0, 0] }]
script: [{ time: 1s, do: remove, unit: p }]
expect:
  - { time: 4500ms, unit: wolf, at: [11, 0], within: 0 }
  - { time: 7s, unit: wolf, at: [11, 0], within: 0 }
