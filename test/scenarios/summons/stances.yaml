# Hurt by the same enemy, the defensive one answers and the passive one does not. Neither starts a fight.
map: |
  ................
  ................
  ................
npcs: { ninja: { brain: summon-ranged }, post: { brain: still } }
spawns:
  - { name: near, npc: post, at: [10, 1] }
  - { name: culprit, npc: post, at: [12, 1] }
players: [{ name: p, at: [5, 1] }]
script:
  - { time: 0s, do: summon, npc: ninja, by: p, name: wary, at: [6, 0], stance: defensive }
  - { time: 0s, do: summon, npc: ninja, by: p, name: meek, at: [6, 2], stance: passive }
  - { time: 2s, do: damage, unit: wary, amount: 1, by: culprit }
  - { time: 2s, do: damage, unit: meek, amount: 1, by: culprit }
expect:
  - { time: 2s, event: { type: hit }, count: 0 }
  - { time: 4s, event: { type: hit, source: wary, target: culprit } }
  - { time: 4s, event: { type: hit, source: meek }, count: 0 }
  - { time: 4s, unit: near, health: 100 }
