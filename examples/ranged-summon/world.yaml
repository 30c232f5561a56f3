map: |
  ........................
  ........................
  ........................
npcs:
  archer: { brain: archer, damage: 10, settings: { keepAway: 2 } }
  dummy: { brain: still, health: 30, respawn: never }
spawns:
  - { name: dummy, npc: dummy, at: [22, 1] }
players:
  - { name: hero, at: [2, 1] }
script:
  - { time: 0s, do: summon, npc: archer, by: hero, name: pet }
  - { time: 1s, do: move, unit: hero, to: [20, 1] }
expect:
  - { time: 1s, unit: pet, state: idle, near: { unit: hero, within: 2 } }
  - { time: 8s, unit: pet, state: attacking, target: dummy }
  - { time: 10s, event: { type: died, unit: dummy, killer: hero } }
  - { time: 10s, unit: pet, memory: { arrows: 3 } }
