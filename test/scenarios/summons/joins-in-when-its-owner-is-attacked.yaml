# The boar is neutral, and the owner never strikes. The summon's `damage` is its owner's credit too.
map: |
  ................
  ................
  ................
npcs: { dog: { brain: summon-melee }, boar: { faction: beasts } }
spawns: [{ name: boar, npc: boar, at: [10, 1] }]
players: [{ name: p, at: [7, 1] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog }
  - { time: 1s, do: taunt, unit: boar, by: p }
  - { time: 3s, do: damage, unit: boar, amount: 100, by: dog }
expect:
  - { time: 1s, event: { type: hit }, count: 0 }
  - { time: 3s, event: { type: hit, source: dog, target: boar } }
  - { time: 4s, event: { type: died, unit: boar, killer: p } }
