# In one tick it is hit from afar, and sees another close by.
map: |
  ....................
npcs: { wolf: {} }
spawns: [{ name: wolf, npc: wolf, at: [6, 0] }]
players: [{ name: far, at: [18, 0] }]
script:
  - { time: 950ms, do: join, name: near, at: [4, 0] }
  - { time: 1s, do: damage, unit: wolf, amount: 1, by: far }
expect: [{ time: 1200ms, unit: wolf, reason: hit, target: far }]
