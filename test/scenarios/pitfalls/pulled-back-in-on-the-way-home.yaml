# Returning, it evades, sees nobody, strikes nobody, takes no taunt, and neither calls nor answers.
map: |
  ........................
npcs: { wolf: { leashRange: 12, assistRange: 3, aggroRange: 2 } }
spawns:
  - { name: wolf, npc: wolf, at: [2, 0] }
  - { name: bystander, npc: wolf, at: [8, 0], aggroRange: 0, speed: 0 }
players: [{ name: p, at: [22, 0], weaponRange: 20 }]
script:
  - { time: 0s, do: damage, unit: wolf, amount: 10, by: p }
  - { time: 4500ms, do: teleport, unit: p, to: [11, 0] }
  - { time: 5s, do: attack, unit: p, target: wolf }
  - { time: 5500ms, do: taunt, unit: wolf, by: p, rejected: refused }
  - { time: 6s, do: damage, unit: wolf, amount: 500, by: p }
  - { time: 6500ms, do: damage, unit: bystander, amount: 1, by: p }
expect:
  - { time: 4500ms, unit: wolf, state: returning }
  - { time: 6500ms, unit: bystander, state: idle }
  - { time: 9s, event: { type: evaded, target: wolf }, count: 2 }
  - { time: 9s, event: { type: hit, source: wolf }, count: 0 }
  - { time: 9s, event: { unit: wolf, to: attacking }, count: 1 }
  - { time: 9s, unit: wolf, state: idle, health: 100, at: [2, 0] }
