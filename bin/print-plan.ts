// The planner as a program, for when nothing is built: its arguments are the sources' folder and the command line.
import { planLaunch } from "./plan.ts";

const [root, ...args] = Deno.args;
console.log(
  JSON.stringify(planLaunch(args, { root, isBuilt: false, deno: Deno.execPath(), env: Deno.env.toObject() })),
);
