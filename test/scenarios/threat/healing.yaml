# Half of a heal is threat, but only with the NPCs that fight the one who is healed.
map: |
  ................
npcs: { ogre: { speed: 0, aggroRange: 0 } }
spawns:
  - { name: ogre, npc: ogre, at: [8, 0] }
  - { name: other, npc: ogre, at: [10, 0] }
players:
  - { name: tank, at: [6, 0] }
  - { name: priest, at: [2, 0] }
  - { name: stranger, at: [14, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 10, by: tank }
  - { time: 0s, do: damage, unit: other, amount: 1, by: stranger }
  - { time: 0s, do: damage, unit: tank, amount: 50 }
  - { time: 1s, do: heal, unit: tank, amount: 26, by: priest }
  - { time: 2s, do: heal, unit: tank, amount: 2, by: priest }
expect:
  - { time: 2s, unit: ogre, target: tank }
  - { time: 2150ms, unit: ogre, target: priest }
  - { time: 2150ms, unit: other, target: stranger }
