# 120% is not enough from afar, and is once the rival has walked up.
map: |
  ................
npcs: { ogre: { health: 1000, speed: 0, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: tank, at: [7, 0] }
  - { name: mage, at: [13, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 100, by: tank }
  - { time: 500ms, do: damage, unit: ogre, amount: 120, by: mage }
  - { time: 1500ms, do: move, unit: mage, to: [9, 0] }
expect:
  - { time: 2400ms, unit: ogre, target: tank }
  - { time: 2550ms, unit: ogre, target: mage }
