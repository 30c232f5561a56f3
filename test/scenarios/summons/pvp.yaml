# Under pvp it joins in against the player that its owner fights, and that player's summons. Nobody else.
map: |
  ................
  ................
  ................
pvp: true
npcs: { ninja: { brain: summon-ranged, damage: 100 }, totem: { brain: still } }
players:
  - { name: p, at: [4, 0], weaponRange: 8 }
  - { name: rival, at: [11, 0] }
  - { name: onlooker, at: [9, 2] }
script:
  - { time: 0s, do: summon, npc: ninja, by: p, name: ninja, at: [5, 0] }
  - { time: 0s, do: summon, npc: totem, by: rival, name: totem, at: [10, 0] }
  - { time: 2s, do: attack, unit: p, target: rival }
expect:
  - { time: 2s, event: { type: hit }, count: 0 }
  - { time: 5s, event: { type: died, unit: totem, killer: p } }
  - { time: 5s, event: { type: died, unit: rival, killer: p } }
  - { time: 5s, unit: onlooker, health: 100 }
