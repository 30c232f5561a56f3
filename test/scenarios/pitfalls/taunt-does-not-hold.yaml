# It holds for exactly 3 s, against any threat.
map: |
  ................
npcs: { ogre: { health: 1000, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: tank, at: [7, 0] }
  - { name: rogue, at: [9, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 10, by: rogue }
  - { time: 1s, do: taunt, unit: ogre, by: tank }
  - { time: 1500ms, do: damage, unit: ogre, amount: 500, by: rogue }
expect:
  - { time: 1050ms, unit: ogre, target: tank }
  - { time: 4s, unit: ogre, target: tank }
  - { time: 4050ms, unit: ogre, target: rogue }
