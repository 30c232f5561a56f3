import type { Router } from "../../../libs/routing/router.ts";
import { isObject } from "../../../libs/world/schema/read.ts";
import { orUnavailable } from "./failure.ts";

/** All but one in millions of ids have ten digits or more. Shorter numbers are names, with no look-up. */
const LIKE_AN_ID = /^[1-9]\d{9,15}$/;

/** Many languages hold long numbers as text. In a command, such text is an id unless a unit has it as its name. */
export async function withIdsAsNumbers(body: unknown, router: Router): Promise<unknown> {
  if (!isObject(body)) return body;
  const command = { ...body };
  for (const field of ["unit", "by", "target"]) {
    const ref = body[field];
    if (typeof ref !== "string" || !LIKE_AN_ID.test(ref) || !Number.isSafeInteger(Number(ref))) continue;
    if (!(await orUnavailable(router.inspect(ref)))) command[field] = Number(ref);
  }
  return command;
}
