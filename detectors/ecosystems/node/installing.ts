import type { Installing } from "../../commands/installing.ts";

// deno-fmt-ignore
const SHARED = {
  valued: ["--registry", "--cache", "--loglevel", "--tag", "--omit", "--include", "--network-timeout", "--reporter"],
  switches: ["--save", "--force", "--silent", "--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund"],
  elsewhere: [
    "-g", "--global", "--location", "--no-save", "--ignore-workspace", "NPM_CONFIG_GLOBAL", "NPM_CONFIG_LOCATION",
    "NPM_CONFIG_PREFIX",
  ],
};

const SAVE_OPTIONS = {
  dev: ["-D", "--save-dev"],
  exact: ["-E", "--save-exact"],
  optional: ["-O", "--save-optional"],
  peer: ["--save-peer"],
};

export const NPM: Installing = {
  ...SHARED,
  program: "npm",
  installs: ["install", "i", "ci", "add"],
  removes: ["uninstall", "remove", "rm", "un"],
  options: SAVE_OPTIONS,
  folderFlags: ["--prefix", "-C"],
  memberFlags: ["--workspace", "-w"],
};

export const PNPM: Installing = {
  ...SHARED,
  program: "pnpm",
  installs: ["add", "install", "i"],
  removes: ["remove", "rm", "uninstall"],
  options: SAVE_OPTIONS,
  folderFlags: ["--dir", "-C", "--prefix"],
  memberFlags: ["--filter", "-F"],
  rootFlag: "-w",
};

export const YARN: Installing = {
  ...SHARED,
  program: "yarn",
  installs: ["add", "install", ""],
  removes: ["remove"],
  options: { dev: ["-D", "--dev"], exact: ["-E", "--exact"], optional: ["-O", "--optional"], peer: ["-P", "--peer"] },
  folderFlags: ["--cwd"],
};

export const BUN: Installing = {
  ...SHARED,
  program: "bun",
  installs: ["add", "install", "i", "ci"],
  removes: ["remove", "rm"],
  options: { dev: ["-d", "-D", "--dev"], exact: ["-E", "--exact"], optional: ["--optional"], peer: ["--peer"] },
  folderFlags: ["--cwd"],
  memberFlags: ["--filter"],
};
