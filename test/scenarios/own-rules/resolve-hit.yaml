# The hook sees the data of both sides of a strike. `damage` is the game's own word, and goes past it.
map: |
  ................
npcs: { knight: { aggroRange: 0, data: { armour: 8 } } }
spawns: [{ name: knight, npc: knight, at: [8, 0] }]
players: [{ name: p, at: [7, 0], data: { level: 4, armour: 5 } }]
script:
  - { time: 0s, do: attack, unit: p, target: knight }
  - { time: 500ms, do: damage, unit: knight, amount: 10, by: p }
expect:
  - { time: 500ms, unit: knight, health: 88 }
  - { time: 1s, unit: knight, health: 78 }
  - { time: 1s, event: { type: hit, source: knight, amount: 0, tags: [blocked] } }
