# Nobody is there, and it still respawns on time.
map: |
  ................
npcs: { wolf: { respawn: 3s } }
spawns: [{ name: wolf, npc: wolf, at: [8, 0] }]
script: [{ time: 1s, do: damage, unit: wolf, amount: 100 }]
expect: [{ time: 5s, event: { type: spawned, unit: wolf, ms: 4050 } }]
