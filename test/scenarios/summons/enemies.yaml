# Not the unattackable, nor a summon of its owner. The neutral only once its owner strikes or damages them.
map: |
  ................
  ................
  ................
  ................
  ................
npcs: { ninja: { brain: summon-ranged, damage: 100 }, post: { brain: still, faction: beasts } }
spawns:
  - { name: shrine, npc: post, at: [10, 4], faction: monsters, attackable: false }
  - { name: cow, npc: post, at: [10, 0] }
  - { name: sheep, npc: post, at: [10, 2] }
players: [{ name: p, at: [5, 0], weaponRange: 6 }]
script:
  - { time: 0s, do: summon, npc: ninja, by: p, name: ninja, at: [6, 0] }
  - { time: 0s, do: summon, npc: post, by: p, name: totem, at: [6, 4] }
  - { time: 1s, do: damage, unit: totem, amount: 1, by: p }
  - { time: 2s, do: attack, unit: p, target: cow }
  - { time: 4s, do: damage, unit: sheep, amount: 1, by: p }
expect:
  - { time: 2s, event: { type: hit, source: ninja }, count: 0 }
  - { time: 4s, event: { type: died, unit: cow, killer: p } }
  - { time: 4s, unit: sheep, health: 100 }
  - { time: 6s, unit: sheep, state: dead }
  - { time: 6s, event: { type: hit, source: ninja }, count: 2 }
