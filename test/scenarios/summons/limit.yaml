# The fourth replaces the oldest, but not if it fails.
map: |
  ................
  ................
  ................
npcs: { dog: { brain: summon-melee } }
players: [{ name: p, at: [8, 1] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: first }
  - { time: 0s, do: summon, npc: dog, by: p, name: second }
  - { time: 0s, do: summon, npc: dog, by: p, name: third }
  - { time: 600ms, do: summon, npc: dog, by: p, name: third, rejected: name-taken }
  - { time: 1s, do: summon, npc: dog, by: p, name: fourth }
expect:
  - { time: 1s, unit: first, exists: true }
  - { time: 2s, unit: first, exists: false }
  - { time: 2s, event: { type: removed }, count: 1 }
  - { time: 2s, unit: fourth, near: { unit: p, within: 1.5 } }
