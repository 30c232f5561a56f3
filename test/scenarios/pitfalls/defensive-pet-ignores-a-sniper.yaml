# The attacker is far outside its box, and it goes there.
map: |
  ..............................
  ..............................
  ..............................
npcs: { dog: { brain: summon-melee }, sniper: { brain: still } }
spawns: [{ name: sniper, npc: sniper, at: [22, 1] }]
players: [{ name: p, at: [2, 1] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog, stance: defensive }
  - { time: 1s, do: damage, unit: p, amount: 5, by: sniper }
expect: [{ time: 10s, event: { type: hit, source: dog, target: sniper } }]
