// Patrol, aggro, chase and leash on Yuka, tuned as far as its API allows. It has no routes, wounds or storage.
import { CellSpacePartitioning, SeekBehavior, Vector3, Vehicle } from "yuka";

const SECONDS = 0.05;
const CELL_TILES = 16;
const [IDLE, ATTACKING, RETURNING] = [0, 1, 2];
const STRIKE_TICKS = 20;

/** It seeks `goal` with so little mass that it turns at once, and it never works out which way it faces. */
class Walker extends Vehicle {
  constructor([x, y], speed) {
    super();
    this.position.set(x, 0, y);
    this.updateOrientation = false;
    this.mass = SECONDS;
    this.maxSpeed = speed;
    this.seek = new SeekBehavior(this.position.clone());
    this.steering.add(this.seek);
  }

  /** Says whether it is there, and walks if not. */
  approach(goal, withinTiles) {
    if (this.position.squaredDistanceTo(goal) <= withinTiles ** 2) return true;
    this.seek.target = goal;
    this.update(SECONDS);
    return false;
  }
}

class Guard extends Walker {
  constructor({ home, stops }, fields) {
    super(home, fields.walkSpeed);
    this.stops = stops.map(([x, y]) => new Vector3(x, 0, y));
    this.stop = 0;
    this.state = IDLE;
    this.anchor = new Vector3();
    this.quarry = null;
    this.strikeTick = 0;
  }
}

export class YukaWorld {
  work = { tilesWalked: 0, fightsBegun: 0, strikes: 0 };

  constructor(terrain, fields, guards, itineraries) {
    Object.assign(this, { terrain, fields, itineraries });
    this.guards = guards.map((guard) => new Guard(guard, fields));
    this.players = itineraries.map(({ start }) => new Walker(start, 4));
    this.lanes = Math.ceil(terrain.width / CELL_TILES);
    const side = this.lanes * CELL_TILES;
    this.cells = new CellSpacePartitioning(side, 1, side, this.lanes, 1, this.lanes).cells;
    this.filled = [];
  }

  step(tick) {
    for (const cell of this.filled.splice(0)) cell.makeEmpty();
    this.players.forEach((player, index) => {
      const leg = this.itineraries[index].legs.find((each) => each.tick === tick);
      if (leg) player.seek.target.set(leg.to[0], 0, leg.to[1]);
      player.approach(player.seek.target, 0.1);
      this.file(player);
    });
    for (const guard of this.guards) {
      const stands = guard.state === ATTACKING ? this.attack(guard, tick) : this.walk(guard);
      if (!stands) this.work.tilesWalked += guard.maxSpeed * SECONDS;
    }
  }

  /** Only players are filed, in every cell from which they can be seen. So a guard reads just its own. */
  file(player) {
    const { x, z } = player.position;
    const range = this.fields.aggroRange;
    for (let column = this.laneOf(x - range); column <= this.laneOf(x + range); column++) {
      for (let row = this.laneOf(z - range); row <= this.laneOf(z + range); row++) {
        this.filled.push(this.cells[column * this.lanes + row].add(player));
      }
    }
  }

  laneOf(tiles) {
    return Math.min(Math.max((tiles / CELL_TILES) | 0, 0), this.lanes - 1);
  }

  walk(guard) {
    if (guard.state === RETURNING) {
      return guard.approach(guard.anchor, 0.08) && this.enter(guard, IDLE, this.fields.walkSpeed);
    }
    const { position } = guard;
    for (const player of this.cells[this.laneOf(position.x) * this.lanes + this.laneOf(position.z)].entries) {
      const there = player.position;
      if (position.squaredDistanceTo(there) > this.fields.aggroRange ** 2) continue;
      if (!this.terrain.canSee(position.x, position.z, there.x, there.z)) continue;
      guard.quarry = player;
      guard.anchor.copy(position);
      this.work.fightsBegun++;
      return this.enter(guard, ATTACKING, this.fields.speed);
    }
    const isThere = guard.approach(guard.stops[guard.stop], 0.04);
    if (isThere) guard.stop = (guard.stop + 1) % guard.stops.length;
    return isThere;
  }

  attack(guard, tick) {
    const { leashRange, weaponRange, speed } = this.fields;
    if (guard.position.squaredDistanceTo(guard.anchor) >= leashRange ** 2)
      return this.enter(guard, RETURNING, speed);
    const isInReach = guard.approach(guard.quarry.position, weaponRange);
    if (isInReach && tick >= guard.strikeTick) {
      guard.strikeTick = tick + STRIKE_TICKS;
      this.work.strikes++;
    }
    return isInReach;
  }

  enter(guard, state, speed) {
    guard.state = state;
    guard.maxSpeed = speed;
    return true;
  }
}
