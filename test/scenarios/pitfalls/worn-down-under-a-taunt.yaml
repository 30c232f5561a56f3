# One out of reach holds it by taunts while another shoots. It evades both, and goes home on time.
map: |
  ........~~~.....
  ........~.~.....
  ........~~~.....
npcs: { wolf: { aggroRange: 0 } }
spawns: [{ name: wolf, npc: wolf, at: [5, 1] }]
players:
  - { name: tank, at: [9, 1] }
  - { name: archer, at: [9, 1] }
script:
  - { time: 0s, do: taunt, unit: wolf, by: tank }
  - { time: 1500ms, do: damage, unit: wolf, amount: 60, by: archer }
  - { time: 2s, do: taunt, unit: wolf, by: tank }
  - { time: 3s, do: damage, unit: wolf, amount: 60, by: archer }
  - { time: 4s, do: taunt, unit: wolf, by: tank }
expect:
  - { time: 4s, unit: wolf, health: 100, target: tank }
  - { time: 4s, event: { type: evaded, source: archer }, count: 2 }
  - { time: 5500ms, event: { unit: wolf, reason: unreachable } }
