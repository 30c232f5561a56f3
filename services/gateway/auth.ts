import { createHash, timingSafeEqual } from "node:crypto";
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import type { Hello, Role } from "../../libs/protocol/socket-messages.ts";
import { InputError } from "../../libs/world/problems.ts";
import { Closing } from "./socket/closing.ts";

export interface Secrets {
  readonly adminToken: string;
  /** Players' tokens are checked against this secret, or else against the keys at `jwksUrl`. */
  readonly jwtSecret?: string;
  readonly jwksUrl?: string;
  readonly issuer?: string;
  readonly audience?: string;
}

/** Who is on a connection. */
export interface Identity {
  readonly role: Role;
  /** Whether private data may reach it. */
  readonly isAdmin: boolean;
  /** A player's name, and where it joins, both yet to be validated. */
  readonly name?: unknown;
  readonly join?: unknown;
}

export interface Auth {
  isAdmin(token: string | undefined): boolean;
  /** Throws `Closing` for a stranger. */
  identify(hello: Hello): Promise<Identity>;
}

const CLOCK_TOLERANCE_SECONDS = 5;

export function readSecrets(env: NodeJS.ProcessEnv): Secrets {
  const [adminToken, jwtSecret, jwksUrl, issuer, audience] = [
    "ADMIN_TOKEN",
    "JWT_SECRET",
    "JWKS_URL",
    "JWT_ISSUER",
    "JWT_AUDIENCE",
  ].map((name) => env[`DROVEWAY_${name}`]?.trim() || undefined);
  const problems = [];
  const invent = "Set it to a long random text, such as the output of `openssl rand -hex 32`.";
  if (!adminToken) problems.push({ field: "DROVEWAY_ADMIN_TOKEN", message: "it is not set", fix: invent });
  if (!jwtSecret === !jwksUrl) {
    problems.push({
      field: "DROVEWAY_JWT_SECRET",
      message: jwtSecret ? "DROVEWAY_JWKS_URL is set as well" : "it is not set",
      fix: "Set either the secret that signs players' tokens, or DROVEWAY_JWKS_URL to the address of their keys.",
    });
  }
  if (jwksUrl && !(/^https?:\/\//.test(jwksUrl) && URL.canParse(jwksUrl))) {
    problems.push({
      field: "DROVEWAY_JWKS_URL",
      message: "it is not an address",
      fix: "Start it with https://.",
    });
  }
  if (!adminToken || problems.length > 0) throw new InputError(problems);
  return { adminToken, jwtSecret, jwksUrl, issuer, audience };
}

/** In `dev`, everyone is who they say. */
export const trustingAuth: Auth = {
  isAdmin: () => true,
  identify: async ({ role = "player", name, join }) => ({ role, isAdmin: role !== "player", name, join }),
};

export function tokenAuth(secrets: Secrets): Auth {
  if (!secrets.adminToken || !(secrets.jwtSecret || secrets.jwksUrl))
    throw new Error("a gateway needs its secrets");
  const verify = verifier(secrets);
  const adminDigest = digest(secrets.adminToken);
  const isAdmin = (token: string | undefined): boolean => timingSafeEqual(digest(token ?? ""), adminDigest);
  return {
    isAdmin,
    async identify({ token, role }) {
      if (!token) throw new Closing("unauthorized", "hello has no token");
      if (isAdmin(token)) {
        if (role === "player") throw new Closing("forbidden", "a player needs a token that names it");
        return { role: role ?? "server", isAdmin: true };
      }
      const { sub, join, role: claimed } = await verify(token);
      // Identity providers have roles of their own, such as `authenticated`, and those are all players.
      const granted = claimed === "spectator" ? "spectator" : "player";
      if (role !== undefined && role !== granted)
        throw new Closing("forbidden", `this is a ${granted}'s token`);
      return { role: granted, isAdmin: false, name: sub, join };
    },
  };
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function verifier({ jwtSecret, jwksUrl, issuer, audience }: Secrets): (token: string) => Promise<JWTPayload> {
  const secret = new TextEncoder().encode(jwtSecret);
  const keys: JWTVerifyGetKey =
    jwksUrl && !jwtSecret ? createRemoteJWKSet(new URL(jwksUrl)) : async () => secret;
  const algorithms = jwtSecret ? ["HS256", "HS384", "HS512"] : undefined;
  return async (token) => {
    try {
      const options = { algorithms, issuer, audience, clockTolerance: CLOCK_TOLERANCE_SECONDS };
      return (await jwtVerify(token, keys, options)).payload;
    } catch (error) {
      if (!jwtSecret && isOutage(error))
        throw new Closing("unavailable", "the keys for tokens cannot be fetched");
      throw new Closing("unauthorized", (error as Error).message);
    }
  };
}

/** A client must not give up for good because the studio's key server is away. */
function isOutage(error: unknown): boolean {
  if (!(error instanceof errors.JOSEError)) return true;
  return [errors.JOSEError, errors.JWKSTimeout, errors.JWKSInvalid].some(({ code }) => code === error.code);
}
