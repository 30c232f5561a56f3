# The command is applied at 1050 ms, and the hit lands one tick later.
map: |
  ................
npcs: { dummy: { brain: still } }
spawns: [{ name: dummy, npc: dummy, at: [8, 0] }]
players: [{ name: p, at: [7, 0] }]
script: [{ time: 1s, do: attack, unit: p, target: dummy }]
expect:
  - { time: 1050ms, unit: dummy, health: 100 }
  - { time: 1100ms, unit: dummy, health: 95 }
