// The planner as a program, for a clone: its arguments are the clone's folder and the command line.
import { planLaunch } from "./plan.ts";

const [root, ...args] = Deno.args;
console.log(JSON.stringify(planLaunch(args, { root, isBuilt: false, env: Deno.env.toObject() })));
