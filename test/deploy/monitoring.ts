import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/processes.ts";
import { findProgram } from "../support/programs.ts";

const DASHBOARDS = join(ROOT, "deploy/grafana/dashboards");

export const ALERTS = load(readFileSync(join(ROOT, "deploy/prometheus/alerts.yml"), "utf8")).groups[0].rules;

/** As Grafana would send them, with its variables filled in. */
export const DASHBOARD_QUERIES = readdirSync(DASHBOARDS)
  .flatMap((file) => JSON.parse(readFileSync(join(DASHBOARDS, file), "utf8")).panels)
  .flatMap(({ targets }) => targets)
  .map(({ expr }) => expr.replaceAll("$__rate_interval", "1m").replaceAll("$namespace", ".*"));

export function hasPrometheus() {
  const available = ["prometheus", "promtool"].every(findProgram);
  return needs("Prometheus", available, "Install prometheus, with its promtool.");
}
