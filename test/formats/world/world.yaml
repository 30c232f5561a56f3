# The golden files were stored with this world, so it must not change.
npcs:
  wolf: { health: 500, regen: 1, data: { level: 3 } }
  scribe: { brain: scribe, faction: town }
  pet: { brain: summon-melee }
zones:
  town:
    region: 16
    sight: 8
    map: |
      ................................
      ................................
      ........####....................
      ................................
      ................................
    spawns:
      - { name: alpha, npc: wolf, at: [14, 1] }
      - { npc: wolf, at: [13, 0], follows: alpha }
      - { npc: wolf, at: [26, 4], patrol: [[26, 4], [31, 4]], aggroRange: 0 }
      - { name: "Ælfric ✎", npc: scribe, at: [9, 0] }
    alwaysAwake: true
  wilds:
    map: ["....", "...."]
players:
  - { name: fighter, at: [17, 1], health: 1000 }
  - { name: traveller, at: [1, 1] }
