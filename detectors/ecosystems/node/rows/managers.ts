import type { Tool } from "../../../commands/tool.ts";

// deno-fmt-ignore
export const MANAGER_ROWS: readonly Tool[] = [
  { id: "npm", name: "npm", category: "package-manager", programs: ["npm"], installs: ["install", "i", "ci", "add", "uninstall", "remove", "rm"], adds: ["npm", "install"], jobs: { install: { call: ["npm", "install"], alsoCalled: [["npm", "ci"], ["npm", "i"]], except: ["-g", "--global"], flags: { keep: ["--legacy-peer-deps", "--force"] } } } },
  { id: "yarn", name: "Yarn", category: "package-manager", programs: ["yarn"], installs: ["install", "add", "remove"], adds: ["yarn", "add"], jobs: { install: { call: ["yarn", "install"], alsoCalled: [["yarn"]], except: ["global", "add", "remove", "config", "set", "cache", "version", "-v"], flags: { keep: ["--ignore-engines"] } } } },
  { id: "pnpm", name: "pnpm", category: "package-manager", programs: ["pnpm"], installs: ["install", "i", "add", "remove", "rm"], adds: ["pnpm", "add"], jobs: { install: { call: ["pnpm", "install"], alsoCalled: [["pnpm", "i"]], except: ["-g", "--global"], flags: { keep: [] } } } },
  { id: "bun", name: "Bun", category: "package-manager", programs: ["bun"], installs: ["install", "i", "ci", "add", "remove", "rm"], adds: ["bun", "add"], jobs: { install: { call: ["bun", "install"], alsoCalled: [["bun", "i"], ["bun", "ci"]], except: ["-g", "--global"], flags: { keep: [] } } } },
  { id: "deno", name: "Deno", category: "package-manager", programs: ["deno"], jobs: {
    install: { call: ["deno", "install"], except: ["-g", "--global"] },
    typecheck: { call: ["deno", "check"], operands: ["."], select: { endings: [".ts", ".tsx", ".mts"] } },
    format: { call: ["deno", "fmt"], unless: ["--check"], flags: { switches: ["--check"] }, select: {} },
    lint: { call: ["deno", "fmt"], needs: ["--check"], flags: { switches: ["--check"] }, isMinor: true, unasked: "never" },
  } },
];
