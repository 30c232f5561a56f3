// npm runs this after an install in a checkout, before packing, and when installing from a git URL.
import { existsSync } from "node:fs";
import { build } from "./ready.js";

// An install with `--omit=dev` has no compiler, and keeps the build that is there.
if (existsSync(new URL("../node_modules/typescript", import.meta.url))) build();
