# The threat of the first fight counts for nothing in the second.
map: |
  ................
npcs: { ogre: { speed: 0, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: p, at: [2, 0] }
  - { name: q, at: [14, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 90, by: p }
  - { time: 1s, do: reset, unit: ogre }
  - { time: 2s, do: damage, unit: ogre, amount: 1, by: q }
expect: [{ time: 3s, unit: ogre, target: q }]
