import { type Signal, signal } from "@preact/signals";
import { Avatar } from "./avatar.ts";
import { Camera } from "./camera.ts";
import { Cluster } from "./cluster.ts";
import { Director } from "./director.ts";
import type { Session } from "./session.ts";
import { Stream } from "./stream.ts";
import { Time } from "./time.ts";
import { Tour } from "./tour.ts";

/** All that the map and the panels show and change. It lasts as long as the page. */
export interface Model {
  readonly session: Session;
  readonly time: Time;
  readonly cluster: Cluster;
  readonly camera: Camera;
  readonly stream: Stream;
  readonly avatar: Avatar;
  readonly director: Director;
  readonly tour: Tour;
  readonly colourBy: Signal<"state" | "faction">;
  /** How many units the map drew lately. */
  readonly unitsDrawn: Signal<number>;
}

export function createModel(session: Session): Model {
  const time = new Time(session);
  const cluster = new Cluster(session, time);
  const camera = new Camera();
  const avatar = new Avatar(session, time);
  const director = new Director(session, time, camera, avatar);
  return {
    ...{ session, time, cluster, camera, avatar, director },
    stream: new Stream(session, cluster, camera),
    tour: new Tour(session, director, avatar),
    colourBy: signal("state"),
    unitsDrawn: signal(0),
  };
}
