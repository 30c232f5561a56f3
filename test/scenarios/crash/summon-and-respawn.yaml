# The summon is still its owner's, and the dead come back once.
map: |
  ..............................
  ..............................
npcs: { dog: { brain: summon-melee }, cow: { faction: beasts, respawn: 2s } }
spawns: [{ name: cow, npc: cow, at: [4, 1] }]
players: [{ name: p, at: [2, 0] }]
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: dog }
  - { time: 500ms, do: damage, unit: cow, amount: 100 }
  - { time: 1s, do: teleport, unit: p, to: [14, 0] }
  - { time: 1150ms, do: crash, unit: dog }
  - { time: 7s, do: teleport, unit: p, to: [28, 0] }
expect:
  - { time: 8s, unit: dog, near: { unit: p, within: 1.5 } }
  - { time: 8s, event: { type: spawned, unit: cow }, count: 1 }
