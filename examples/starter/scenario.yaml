# yaml-language-server: $schema=../../world.schema.json

# A test of brains/mender.ts. Run it with `droveway simulate`.
map: |
  ............
  ............
  ............
npcs:
  troll: { brain: mender, health: 200, settings: { mend: 80 } }
spawns:
  - { name: grumble, npc: troll, at: [2, 1] }
players:
  - { name: hero, at: [6, 1] }
script:
  - { time: 1s, do: damage, unit: grumble, amount: 110, by: hero }
  - { time: 4s, do: damage, unit: grumble, amount: 110, by: hero }
expect:
  - { time: 500ms, unit: grumble, state: attacking, target: hero }
  - { time: 2s, unit: grumble, health: 170 }
  # It mends only once.
  - { time: 5s, unit: grumble, health: 60 }
