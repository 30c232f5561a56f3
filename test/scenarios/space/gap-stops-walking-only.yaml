# The archer sees and strikes across water. The wolf has to go round it.
map: |
  ........~.......
  ........~.......
  ........~.......
  ................
npcs: { archer: { weaponRange: 6 }, wolf: { aggroRange: 7 } }
spawns:
  - { name: archer, npc: archer, at: [6, 0] }
  - { name: wolf, npc: wolf, at: [7, 0] }
players: [{ name: p, at: [11, 0] }]
expect:
  - { time: 200ms, event: { type: hit, source: archer } }
  - { time: 1100ms, unit: wolf, state: attacking, y: { min: 2.5 } }
  - { time: 3s, event: { type: hit, source: wolf } }
