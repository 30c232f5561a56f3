# The ranger's box of 6 reaches past the zone's sight of 4, and finds nothing there.
map: |
  ....................
sight: 4
alwaysAwake: true
npcs: { ranger: { brain: skirmisher } }
spawns: [{ name: ranger, npc: ranger, at: [6, 0] }]
players: [{ name: p, at: [11, 0] }]
script: [{ time: 2s, do: teleport, unit: p, to: [10, 0] }]
expect:
  - { time: 2s, event: { type: hit }, count: 0 }
  - { time: 3500ms, event: { type: hit, source: ranger } }
