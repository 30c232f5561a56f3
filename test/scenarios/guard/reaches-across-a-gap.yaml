# There is no route to the player, but there is one to a spot from which to shoot.
map: |
  ...........~~~..
  ...........~.~..
  ...........~~~..
npcs: { archer: { weaponRange: 3, aggroRange: 10 } }
spawns: [{ name: archer, npc: archer, at: [3, 1] }]
players: [{ name: p, at: [12, 1] }]
script: [{ time: 1500ms, do: damage, unit: archer, amount: 10, by: p }]
expect:
  - { time: 7s, unit: archer, state: attacking, health: 90 }
  - { time: 7s, event: { type: hit, source: archer }, count: 5 }
