import { SignJWT } from "jose";

export const SECRETS = { adminToken: "token-of-the-admin", jwtSecret: "the studio's secret" };

export function tokenFor(claims, secret = SECRETS.jwtSecret) {
  return new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(new TextEncoder().encode(secret));
}
