import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { describe, expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { ROOT, temporaryFolder } from "../support/processes.ts";
import { findProgram } from "../support/programs.ts";

const LEAST = {
  redis: { url: "redis://redis" },
  nats: { url: "nats://nats" },
  gateway: { secret: "tokens" },
};
const EVERYTHING = {
  image: { repository: "games/droveway", tag: "7", pullSecrets: ["pull"] },
  world: { path: "/world", volume: { configMap: { name: "world" } }, args: ["--seed", "7"] },
  redis: { secret: "servers" },
  nats: { secret: "servers" },
  shard: { autoscaling: { enabled: true } },
  zones: [
    { name: "Dark_Wood", replicas: 3, autoscaling: { maxReplicas: 12 }, nodeSelector: { pool: "fast" } },
    { name: "dark-wood", replicas: 0, autoscaling: { enabled: false } },
    { name: "a".repeat(100) },
  ],
  gateway: { secret: "tokens", autoscaling: { enabled: true } },
  ingress: { enabled: true, host: "play.example.com", className: "nginx", tlsSecret: "tls" },
  env: [{ name: "NATS_CA_FILE", value: "/ca/ca.pem" }],
  volumes: [{ name: "ca", secret: { secretName: "ca" } }],
  volumeMounts: [{ name: "ca", mountPath: "/ca" }],
  monitoring: { serviceMonitor: true, labels: { release: "prometheus" } },
};
const RULES = ["--set-file", "monitoring.rules=deploy/prometheus/alerts.yml"];

function helm(command, values, ...flags) {
  const args = [...command, "deploy/helm/droveway", "--values", "-", ...flags];
  return spawnSync("helm", args, { cwd: ROOT, input: JSON.stringify(values), encoding: "utf8" });
}

function render(values, ...flags) {
  const { status, stdout, stderr } = helm(["template", "live"], values, ...flags);
  expect(status, stderr).toBe(0);
  return loadAll(stdout).filter(Boolean);
}

function modelOf({ apiVersion, kind }) {
  const models = apiVersion.startsWith("monitoring")
    ? "@kubernetes-models/prometheus-operator"
    : "kubernetes-models";
  return `${models}/${apiVersion}/${kind}`;
}

/** The schemas let an unknown key pass. The types that are made from them do not. */
function unknownKeys(manifests) {
  const folder = temporaryFolder();
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const lines = manifests.map(
    (one, i) => `export const m${i}: import("${modelOf(one)}").I${one.kind} = ${JSON.stringify(one)};`,
  );
  writeFileSync(join(folder, "manifests.ts"), lines.join("\n"));
  const args = ["node_modules/typescript/bin/tsc", "--noEmit", "--skipLibCheck", "--module", "nodenext"];
  return spawnSync(process.execPath, [...args, "manifests.ts"], { cwd: folder, encoding: "utf8" }).stdout;
}

const ofKind = (manifests, wanted) => manifests.filter(({ kind }) => kind === wanted);

describe.runIf(needs("Helm", findProgram("helm") !== null, "Install helm."))("the chart", () => {
  test.each([
    ["the least values", LEAST, []],
    ["everything on", EVERYTHING, RULES],
  ])("with %s passes helm lint and the Kubernetes schemas", async (_, values, flags) => {
    const { status, stdout } = helm(["lint", "--strict"], values, ...flags);
    expect(status, stdout).toBe(0);
    const manifests = render(values, ...flags);
    for (const manifest of manifests) {
      const { [manifest.kind]: Model } = await import(modelOf(manifest));
      new Model(manifest).validate();
      expect(manifest.metadata.name).toMatch(/^[a-z][a-z0-9-]{0,61}[a-z0-9]$/);
    }
    expect(new Set(manifests.map(({ kind, metadata }) => kind + metadata.name)).size).toBe(manifests.length);
    expect(unknownKeys(manifests)).toBe("");
  });

  test("a misspelt key would be caught", () => {
    const service = { apiVersion: "v1", kind: "Service", spec: { clusterIp: "None" } };
    expect(unknownKeys([service])).toContain("clusterIp");
  });

  test("gives each zone a Deployment and a budget that select only its pods, with time to drain", () => {
    const manifests = render(EVERYTHING);
    const pods = ofKind(manifests, "Deployment").map(({ spec }) => spec.template);
    expect(pods.map(({ spec }) => spec.containers[0].args.join(" "))).toEqual([
      "gateway /world --port 7350 --seed 7",
      ...EVERYTHING.zones.map(({ name }) => `shard /world --port 7351 --zones ${name} --seed 7`),
    ]);
    const selected = (selector) =>
      pods.flatMap(({ metadata }, index) =>
        Object.entries(selector).every(([key, value]) => metadata.labels[key] === value) ? index : [],
      );
    for (const kind of ["Deployment", "PodDisruptionBudget"]) {
      const selections = ofKind(manifests, kind).map(({ spec }) => selected(spec.selector.matchLabels));
      expect(selections).toEqual([[0], [1], [2], [3]]);
    }
    expect(ofKind(manifests, "Service").map(({ spec }) => selected(spec.selector))).toEqual([[0], [1, 2, 3]]);
    for (const { spec } of pods) expect(spec.terminationGracePeriodSeconds).toBeGreaterThan(20);
  });

  test("a zone's own settings replace the shared ones, and shards never see the gateway's tokens", () => {
    const manifests = render(EVERYTHING);
    const scalers = ofKind(manifests, "HorizontalPodAutoscaler");
    expect(scalers.map(({ spec }) => `${spec.minReplicas}-${spec.maxReplicas}`)).toEqual([
      "2-8",
      "3-12",
      "2-8",
    ]);
    const deployments = ofKind(manifests, "Deployment");
    expect(deployments.map(({ spec }) => spec.replicas)).toEqual([undefined, undefined, 0, undefined]);
    const secrets = ({ spec }) =>
      spec.template.spec.containers[0].envFrom.map(({ secretRef }) => secretRef.name);
    expect(deployments.slice(0, 2).map(secrets)).toEqual([["tokens", "servers"], ["servers"]]);
  });

  test.each([
    [{ redis: {} }, "redis.url"],
    [{ gateway: {} }, "gateway.secret"],
    [{ zones: [{ name: "crypt", replica: 3 }] }, "replica"],
    [{ zones: [{ name: "crypt" }, { name: "crypt" }] }, "twice"],
    [{ shard: { terminationGracePeriodSeconds: 5 } }, "terminationGracePeriodSeconds"],
    [{ ingress: { enabled: true } }, "ingress.host"],
  ])("refuses %j", (values, cause) => {
    expect(helm(["template", "live"], { ...LEAST, ...values }).stderr).toContain(cause);
  });
});
