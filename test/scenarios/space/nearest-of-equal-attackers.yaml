# Two start a fight with equal blows in one tick. The nearer is answered, though ann has the lower id.
map: |
  ................
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [8, 0] }]
players:
  - { name: bob, at: [5, 0] }
  - { name: ann, at: [14, 0] }
script:
  - { time: 1s, do: damage, unit: wolf, amount: 5, by: ann }
  - { time: 1s, do: damage, unit: wolf, amount: 5, by: bob }
expect: [{ time: 1500ms, unit: wolf, target: bob }]
