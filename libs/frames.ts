// `droveway/frames`: what a service needs in order to follow units on NATS, without a gateway.
export { Joiner } from "./backend/nats/chunks.ts";
export { DecodeError } from "./protocol/bytes.ts";
export type { WorldEvent } from "./protocol/events.ts";
export { type Frame, FrameCursor, readBlocks } from "./protocol/frame.ts";
export { decodeMessage, encodeMessage } from "./protocol/messages.ts";
export { GONE, JUMPING, LEAVING, type Seen } from "./protocol/seen.ts";
export { xAt, yAt } from "./protocol/segment.ts";
export { type Legend, stateOf } from "./protocol/socket-binary.ts";
