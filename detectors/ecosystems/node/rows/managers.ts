import type { Tool } from "../../../commands/tool.ts";
import { BUN, NPM, PNPM, YARN } from "../installing.ts";

// deno-fmt-ignore
export const MANAGER_ROWS: readonly Tool[] = [
  { id: "npm", name: "npm", category: "package-manager", programs: ["npm"], installing: NPM, jobs: { install: { call: ["npm", "install"], alsoCalled: [["npm", "ci"], ["npm", "i"]], except: ["-g", "--global"], flags: { keep: ["--legacy-peer-deps", "--force"] } } } },
  { id: "yarn", name: "Yarn", category: "package-manager", programs: ["yarn"], installing: YARN, jobs: { install: { call: ["yarn", "install"], alsoCalled: [["yarn"]], except: ["global", "add", "remove", "config", "set", "cache", "version", "-v"], flags: { keep: ["--ignore-engines"] } } } },
  { id: "pnpm", name: "pnpm", category: "package-manager", programs: ["pnpm"], installing: PNPM, jobs: { install: { call: ["pnpm", "install"], alsoCalled: [["pnpm", "i"]], except: ["-g", "--global"], flags: { keep: [] } } } },
  { id: "bun", name: "Bun", category: "package-manager", programs: ["bun"], installing: BUN, jobs: { install: { call: ["bun", "install"], alsoCalled: [["bun", "i"], ["bun", "ci"]], except: ["-g", "--global"], flags: { keep: [] } } } },
  { id: "rush", name: "Rush", category: "package-manager", jobs: { install: { call: ["rush", "install"], flags: { keep: [] } } } },
  { id: "deno", name: "Deno", category: "package-manager", programs: ["deno"], jobs: {
    install: { call: ["deno", "install"], except: ["-g", "--global"] },
    typecheck: { call: ["deno", "check"], operands: ["."], select: { endings: [".ts", ".tsx", ".mts"] } },
    format: { call: ["deno", "fmt"], unless: ["--check"], flags: { switches: ["--check"] }, select: {} },
    lint: { call: ["deno", "fmt"], needs: ["--check"], flags: { switches: ["--check"] }, isMinor: true, unasked: "never" },
  } },
];
