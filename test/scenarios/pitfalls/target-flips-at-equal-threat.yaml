# The one who draws level is nearer, and in reach. It makes no difference.
map: |
  ................
npcs: { ogre: { speed: 0, aggroRange: 0 } }
spawns: [{ name: ogre, npc: ogre, at: [8, 0] }]
players:
  - { name: bob, at: [4, 0] }
  - { name: ann, at: [9, 0] }
script:
  - { time: 0s, do: damage, unit: ogre, amount: 10, by: bob }
  - { time: 1s, do: damage, unit: ogre, amount: 10, by: ann }
expect:
  - { time: 3s, unit: ogre, target: bob }
  - { time: 3s, unit: ann, health: 100 }
