# When it dies, when its owner dies, and when its owner leaves. None comes back.
map: |
  ................
  ................
  ................
npcs: { dog: { brain: summon-melee, respawn: 1s } }
players:
  - { name: p, at: [7, 1], respawn: 1s }
  - { name: q, at: [12, 1] }
script:
  - { time: 0s, do: summon, npc: dog, by: p, name: slain }
  - { time: 0s, do: summon, npc: dog, by: p, name: bereft }
  - { time: 0s, do: summon, npc: dog, by: q, name: deserted }
  - { time: 1s, do: damage, unit: slain, amount: 100 }
  - { time: 2s, do: damage, unit: p, amount: 100 }
  - { time: 3s, do: remove, unit: q }
expect:
  - { time: 1150ms, unit: slain, exists: false }
  - { time: 2150ms, unit: bereft, exists: false }
  - { time: 3150ms, unit: deserted, exists: false }
  - { time: 5s, event: { type: spawned, npc: dog }, count: 3 }
