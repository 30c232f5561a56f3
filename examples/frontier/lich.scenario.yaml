# The lich keeps its phase over a region border and through the crash of its shard.
map: |
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
  ........................................
region: 16
sight: 8
npcs:
  skeleton: { speed: 0, aggroRange: 0 }
  lich: { brain: lich, health: 900, leashRange: 25 }
spawns:
  - { name: boss, npc: lich, at: [12, 3] }
players:
  - { name: hero, at: [14, 3], health: 1000, speed: 3 }
script:
  - { time: 1s, do: damage, unit: boss, amount: 300, by: hero }
  - { time: 2s, do: move, unit: hero, to: [24, 3] }
  - { time: 7s, do: crash, unit: boss }
  - { time: 11s, do: damage, unit: boss, amount: 300, by: hero }
  - { time: 18.7s, do: move, unit: hero, to: [29, 3] }
  - { time: 22s, do: teleport, unit: hero, to: [0, 0] }
expect:
  - { time: 900ms, unit: boss, state: attacking, shown: { phase: 1 } }
  - { time: 1.5s, unit: boss, shown: { phase: 2 } }
  - { time: 1.5s, event: { type: spawned, npc: skeleton }, count: 3 }
  # Past the border at x = 16, and then on another shard.
  - { time: 6.5s, unit: boss, x: { min: 20 }, memory: { phase: 2 } }
  - { time: 10s, unit: boss, state: attacking, target: hero, health: 600, memory: { phase: 2 } }
  - { time: 10s, event: { type: custom, name: phase }, count: 1 }
  # The hero stands through the first blast, and runs from the second.
  - { time: 11.5s, unit: boss, shown: { phase: 3, telegraph: { x: 24, y: 3, range: 3 } } }
  - { time: 12.4s, event: { type: hit, target: hero, amount: 40 }, count: 0 }
  - { time: 13s, event: { type: hit, target: hero, amount: 40 }, count: 1 }
  - { time: 21s, event: { type: custom, name: blast, data: { victims: 0 } }, count: 1 }
  # With the hero gone it goes home, and starts again without its helpers.
  - { time: 30s, unit: boss, state: idle, at: [12, 3], health: 900, shown: { phase: 1 } }
  - { time: 30s, event: { type: removed }, count: 3 }
