# Teleports a tick apart, across regions and zones, while the pet is still being made.
npcs: { dog: { brain: summon-melee } }
zones:
  field:
    map: |
      ........................................
      ........................................
    sight: 8
    players: [{ name: p, at: [2, 0] }]
  cave:
    map: |
      ....................
      ....................
script:
  - { time: 1s, do: summon, npc: dog, by: p, name: dog }
  - { time: 1050ms, do: teleport, unit: p, to: [38, 0] }
  - { time: 1100ms, do: teleport, unit: p, zone: cave, to: [18, 0] }
  - { time: 1150ms, do: teleport, unit: p, zone: field, to: [20, 0] }
  - { time: 1200ms, do: teleport, unit: p, zone: cave, to: [2, 0] }
expect:
  - { time: 3s, unit: dog, zone: cave, near: { unit: p, within: 1.5 } }
  - { time: 3s, event: { type: spawned }, count: 1 }
  - { time: 3s, event: { type: removed }, count: 0 }
