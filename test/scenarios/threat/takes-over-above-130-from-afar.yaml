map: |
  ................
npcs: { ogre: { health: 1000, speed: 0, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: tank, at: [7, 0] }
  - { name: mage, at: [14, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 100, by: tank }
  - { time: 1s, do: damage, unit: ogre, amount: 130, by: mage }
  - { time: 2s, do: damage, unit: ogre, amount: 1, by: mage }
expect:
  - { time: 2s, unit: ogre, target: tank }
  - { time: 2100ms, unit: ogre, target: mage }
