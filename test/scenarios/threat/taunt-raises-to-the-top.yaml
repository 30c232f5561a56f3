# After the hold, the mage needs more than 130% of what it had itself.
map: |
  ................
npcs: { ogre: { health: 1000, speed: 0, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: tank, at: [7, 0] }
  - { name: mage, at: [14, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 100, by: mage }
  - { time: 1s, do: taunt, unit: ogre, by: tank }
  - { time: 5s, do: damage, unit: ogre, amount: 30, by: mage }
  - { time: 6s, do: damage, unit: ogre, amount: 1, by: mage }
expect:
  - { time: 6s, unit: ogre, target: tank }
  - { time: 6100ms, unit: ogre, target: mage }
