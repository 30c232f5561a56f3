# A player who walks in changes zone, with its summon. An NPC walks over it.
npcs: { dog: { brain: summon-melee }, cow: { faction: beasts } }
zones:
  field:
    map: |
      ................
      ................
    portals: [{ area: [10, 0, 1, 2], zone: cave, to: [3, 0] }]
    players: [{ name: p, at: [6, 0] }]
    spawns: [{ name: cow, npc: cow, at: [9, 1], patrol: [[12, 1]] }]
  cave:
    map: |
      ................
      ................
    portals: [{ at: [3, 0], zone: field, to: [10, 0] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog }
  - { time: 1s, do: move, unit: p, to: [14, 0] }
expect:
  - { time: 1900ms, unit: p, zone: field }
  - { time: 4s, unit: p, zone: cave, at: [3, 0], within: 0 }
  - { time: 4s, unit: dog, zone: cave, near: { unit: p, within: 1.5 } }
  - { time: 4s, unit: cow, zone: field, at: [12, 1] }
