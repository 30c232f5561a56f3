import { Encoder, schema, t } from "@colyseus/schema";

const Entity = schema({ x: t.float32(), y: t.float32(), state: t.uint8() }, "Entity");
const Room = schema({ entities: t.array(Entity) }, "Room");

Encoder.BUFFER_SIZE = 16 * 2 ** 20;

/** Encodes each tick's changes once for all clients, with the smallest types and no views. */
export class ColyseusRoom {
  constructor(vehicles) {
    const room = new Room();
    this.vehicles = vehicles;
    this.entities = vehicles.map(() => new Entity());
    this.encoder = new Encoder(room);
    for (const entity of this.entities) room.entities.push(entity);
  }

  /** Gives the size of the patch. */
  encode() {
    const { vehicles, entities, encoder } = this;
    for (let index = 0; index < vehicles.length; index++) {
      const { position, state = 0 } = vehicles[index];
      entities[index].x = position.x;
      entities[index].y = position.z;
      entities[index].state = state;
    }
    const { length } = encoder.encode();
    encoder.discardChanges();
    return length;
  }
}
