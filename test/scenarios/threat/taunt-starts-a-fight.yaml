# The taunt holds against a blow in the very same tick.
map: |
  ................
npcs: { ogre: { aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: tank, at: [2, 0] }
  - { name: mage, at: [10, 0] }
script:
  - { time: 1s, do: taunt, unit: ogre, by: tank }
  - { time: 1s, do: damage, unit: ogre, amount: 50, by: mage }
expect: [{ time: 2s, unit: ogre, state: attacking, target: tank }]
