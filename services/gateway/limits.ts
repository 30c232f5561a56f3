export const DEFAULT_LIMITS = {
  connections: 10_000,
  /** From the opening of a connection to its `hello`. */
  helloMs: 5000,
  /** How long a player's unit outlasts its connection. */
  graceMs: 30_000,
  /** With neither a message nor a pong for this long, the peer is taken to be gone. */
  silenceMs: 30_000,
  /** Also the limit for an HTTP body. */
  serverMessageBytes: 1024 * 1024,
  /** For players, spectators and `hello`. */
  messageBytes: 16 * 1024,
  /** Each rate allows a burst of two seconds' worth. Past a message rate, the connection is closed. */
  serverMessagesPerSecond: 20_000,
  messagesPerSecond: 200,
  /** A player's commands or a spectator's views. Those past it are answered `busy`. */
  requestsPerSecond: 30,
  /** Inputs of one player that have no receipt yet. */
  waitingInputs: 64,
  /** Commands of one game server, or of all HTTP callers, that have no answer yet. */
  waitingCommands: 20_000,
  spectatorRadius: 256,
  /** With more than this unsent, besides its last snapshot, a client gets no news until it has caught up. */
  backlogBytes: 1024 * 1024,
  /** How long a client may be behind. Time spent keeping up earns it back, at a tenth of the rate. */
  lagMs: 10_000,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;
