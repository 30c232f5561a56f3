// Tests that start the command run what is in dist, also when Vitest is started without `npm test`.
export { build as setup } from "../../scripts/ready.js";
