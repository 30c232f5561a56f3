# The frontier: a walled town west of the river, the horde east of it, and the dead in the ruins.
# Open the maps in Tiled to see where everyone else spawns and patrols.

factions:
  town: { hostile: [horde, undead, bandits, monsters], friendly: [players] }
  horde: { hostile: [undead, players] }
  undead: { hostile: [players] }
  bandits: { hostile: [players] }
  wildlife: { hostile: [monsters] }

npcs:
  # The town
  soldier: { faction: town, health: 120, damage: [6, 12], aggroRange: 8, assistRange: 5, respawn: 20s }
  captain: { faction: town, health: 400, damage: [12, 20], aggroRange: 8, assistRange: 8, regen: 2 }
  archer: { faction: town, brain: skirmisher, health: 60, damage: [4, 9], weaponRange: 16 }
  priest: { faction: town, brain: healer, health: 70, healing: 15, aggroRange: 10 }
  villager: { faction: town, brain: wanderer, health: 40, damage: 1, speed: 2 }
  merchant: { faction: town, brain: still, attackable: false }

  # The horde
  orc: { faction: horde, health: 130, damage: [6, 12], aggroRange: 8, assistRange: 5, respawn: 20s }
  warlord: { faction: horde, health: 450, damage: [12, 22], aggroRange: 8, assistRange: 8, regen: 2 }
  goblin: { faction: horde, health: 45, damage: [2, 6], speed: 4, fleeBelow: 30%, regen: 1 }
  slinger: { faction: horde, brain: skirmisher, health: 50, damage: [4, 9], weaponRange: 16 }
  shaman: { faction: horde, brain: healer, health: 70, healing: 15, aggroRange: 10 }

  # The dead
  skeleton: { faction: undead, health: 70, damage: [4, 9], assistRange: 4, respawn: 20s }
  ghoul: { faction: undead, brain: chaser, health: 90, damage: [5, 10], speed: 2, aggroRange: 10 }
  lich:
    {
      faction: undead,
      brain: lich,
      health: 900,
      damage: [8, 14],
      weaponRange: 5,
      aggroRange: 8,
      respawn: 60s,
    }

  # The wilds
  bandit: { faction: bandits, health: 80, damage: [4, 10], assistRange: 5, fleeBelow: 20% }
  wolf: { health: 80, damage: [4, 8], speed: 3.5, assistRange: 4, fleeBelow: 20% }
  deer: { faction: wildlife, brain: timid, health: 30, speed: 4, aggroRange: 8 }
  sheep: { faction: wildlife, brain: wanderer, health: 25, damage: 1, speed: 1.5 }

  # For players to summon
  summon-melee: { faction: town, brain: summon-melee, health: 120, damage: [6, 10], speed: 4.5 }
  summon-ranged: { faction: town, brain: summon-ranged, health: 60, damage: [5, 9], speed: 4.5 }

zones:
  frontier:
    map: maps/frontier.tmx
    region: 64
    alwaysAwake: true
    gaps: [{ tiles: [water, fence] }] # Walls need no rule: their tiles have the property `solid`.
    spawns:
      # Alone in the glade north of the town. Lure it east, over the region border at x = 64.
      - { name: greyfang, npc: wolf, at: [59, 76], health: 200, fleeBelow: 0, respawn: 10s }
      - { name: smith, npc: merchant, at: [67, 123] }
      - { name: innkeeper, npc: merchant, at: [77, 123] }
      - { name: mother-wren, npc: priest, at: [67, 133] }
      - { name: clay-golem, npc: summon-melee, at: [76, 133], lifetime: never }
      - { name: wisp, npc: summon-ranged, at: [78, 133], lifetime: never }

  crypt:
    map: maps/crypt.tmx
    region: 64
    gaps: [{ tiles: [water] }]
    spawns:
      - { name: the-lich, npc: lich, at: [31, 50] } # Its brain is brains/lich.ts.
