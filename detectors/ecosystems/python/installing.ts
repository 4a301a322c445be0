import type { Installing } from "../../commands/installing.ts";

export const UV: Installing = {
  program: "uv",
  installs: ["add", "sync"],
  removes: ["remove"],
  options: { dev: ["--dev"], group: ["--group"], extra: ["--optional"] },
  folderFlags: ["--directory", "--project"],
  memberFlags: ["--package"],
  valued: ["--extra", "--python", "-p", "--index", "--no-group", "--only-group", "--requirements", "-r"],
  elsewhere: ["--script"],
};

export const POETRY: Installing = {
  program: "poetry",
  installs: ["add", "install", "sync"],
  removes: ["remove"],
  options: { dev: ["--group=dev", "--dev", "-D"], group: ["--group", "-G"], extra: ["--optional"] },
  folderFlags: ["--directory", "-C", "--project", "-P"],
  valued: ["--with", "--without", "--only", "--extras", "-E", "--source", "--python"],
};

export const PDM: Installing = {
  program: "pdm",
  installs: ["add", "install", "sync"],
  removes: ["remove"],
  options: { dev: ["--dev", "-d"], extra: ["--group", "-G"] },
  folderFlags: ["--project", "-p"],
  valued: ["--without", "--venv"],
  elsewhere: ["-g", "--global"],
};

export const PIPENV: Installing = {
  program: "pipenv",
  installs: ["install", "sync"],
  removes: ["uninstall"],
  options: { dev: ["--dev", "-d"] },
  valued: ["--python", "--categories", "--requirements", "-r"],
  elsewhere: ["--system"],
};

// deno-fmt-ignore
export const PIP: Installing = {
  program: "pip",
  installs: ["install"],
  removes: [],
  valued: ["-r", "--requirement", "-c", "--constraint", "-i", "--index-url", "--extra-index-url", "-f", "--find-links", "--group"],
  elsewhere: ["--user", "--target", "-t", "--prefix", "--root", "--python", "--break-system-packages", "PIP_TARGET", "PIP_USER"],
  switches: ["--upgrade", "--quiet", "--no-cache-dir", "--pre"],
  keepsNoLockfile: true,
};
