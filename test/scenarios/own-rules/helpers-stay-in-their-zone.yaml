npcs: { shaman: { brain: shaman }, imp: {} }
zones:
  field:
    map: |
      ................
      ................
    spawns: [{ name: shaman, npc: shaman, at: [7, 0] }]
  cave:
    map: |
      ................
      ................
script:
  - { time: 0s, do: signal, unit: shaman, name: imp }
  - { time: 1s, do: teleport, unit: shaman, zone: cave, to: [2, 0] }
expect: [{ time: 2s, event: { type: removed, zone: field, reason: owner-left } }]
