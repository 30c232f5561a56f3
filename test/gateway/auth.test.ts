import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { readSecrets, tokenAuth } from "../../services/gateway/auth.ts";
import { SECRETS, tokenFor } from "../support/tokens.ts";

const verdict = (auth, token, role) =>
  auth.identify({ token, role }).then(
    ({ role }) => role,
    ({ reason }) => reason,
  );

test.each([
  [{}, /DROVEWAY_ADMIN_TOKEN: it is not set.*\nDROVEWAY_JWT_SECRET: it is not set/],
  [{ DROVEWAY_ADMIN_TOKEN: " ", DROVEWAY_JWT_SECRET: "s" }, /DROVEWAY_ADMIN_TOKEN/],
  [{ DROVEWAY_ADMIN_TOKEN: "a", DROVEWAY_JWKS_URL: "keys.json" }, /not an address/],
  [{ DROVEWAY_ADMIN_TOKEN: "a", DROVEWAY_JWT_SECRET: "s", DROVEWAY_JWKS_URL: "http://127.0.0.1" }, /as well/],
])("the secrets %j are refused", (env, message) => {
  expect(() => readSecrets(env)).toThrow(message);
});

test.each([
  ["a player", { sub: "ada" }, undefined, "player"],
  ["a player with a provider's own role", { sub: "ada", role: "authenticated" }, undefined, "player"],
  ["a spectator", { role: "spectator" }, undefined, "spectator"],
  ["a player that asks to spectate", { sub: "ada" }, "spectator", "forbidden"],
  ["a token that claims to be a server", { sub: "ada", role: "server" }, "server", "forbidden"],
  ["an expired token", { sub: "ada", exp: 1000 }, undefined, "unauthorized"],
])("%s", async (_, claims, role, expected) => {
  expect(await verdict(tokenAuth(SECRETS), await tokenFor(claims), role)).toBe(expected);
});

test("the admin token makes a game server or a spectator, and no other text does", async () => {
  const auth = tokenAuth(SECRETS);
  const roles = [undefined, "spectator", "player"].map((role) => verdict(auth, SECRETS.adminToken, role));
  expect(await Promise.all(roles)).toEqual(["server", "spectator", "forbidden"]);
  const unsigned = new UnsecuredJWT({ sub: "ada" }).encode();
  for (const token of [
    undefined,
    "",
    "a.b.c",
    SECRETS.jwtSecret,
    unsigned,
    await tokenFor({ sub: "ada" }, "other"),
  ]) {
    expect(await verdict(auth, token)).toBe("unauthorized");
  }
});

test("issuer and audience must match when they are set", async () => {
  const auth = tokenAuth({ ...SECRETS, issuer: "studio", audience: "game" });
  expect(await verdict(auth, await tokenFor({ sub: "ada", iss: "studio", aud: "game" }))).toBe("player");
  expect(await verdict(auth, await tokenFor({ sub: "ada", iss: "studio", aud: "forum" }))).toBe(
    "unauthorized",
  );
});

test("keys come from a JWKS address, and its outage is not the player's fault", async () => {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  let status = 503;
  const server = createServer((_, response) => response.writeHead(status).end(keys)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const auth = tokenAuth({ adminToken: "admin", jwksUrl: `http://127.0.0.1:${server.address().port}/keys` });
  const token = await new SignJWT({ sub: "ada" }).setProtectedHeader({ alg: "ES256" }).sign(privateKey);
  expect(await verdict(auth, token)).toBe("unavailable");
  status = 200;
  expect(await verdict(auth, token)).toBe("player");
  expect(await verdict(auth, await tokenFor({ sub: "ada" }, keys))).toBe("unauthorized");
});
