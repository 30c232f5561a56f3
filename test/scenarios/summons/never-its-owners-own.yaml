# Not even under pvp, and not even when ordered to.
map: |
  ................
  ................
  ................
pvp: true
npcs: { dog: { brain: summon-melee }, totem: { brain: still } }
players: [{ name: p, at: [7, 1] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog, at: [8, 1] }
  - { time: 0s, do: summon, npc: totem, by: p, name: totem, at: [8, 0] }
  - { time: 500ms, do: damage, unit: totem, amount: 1, by: p }
  - { time: 2s, do: order, unit: dog, order: attack, target: totem }
  - { time: 3s, do: order, unit: dog, order: attack, target: p }
expect: [{ time: 5s, event: { type: hit, source: dog }, count: 0 }]
