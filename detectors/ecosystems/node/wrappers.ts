// Test runners that a script starts through Node rather than by their own name.
import { basename, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Leaf } from "../../tasks/follow.ts";

const INSTALLED_FILE = /node_modules\/(?:\.bin|(?:@[\w-]+\/)?[\w-]+(?:\/bin)?)\/[\w.-]+$/;
const EJECTED_SCRIPT = /^(?:\.\/)?scripts\/test\.js$/;

/** `node [flags] FILE`, where the file is a runner's own or the test script of an ejected Create React App. */
export function startedByNode(repo: Repo, { program, args, cwd }: Leaf): { call: string[]; length: number } | null {
  const index = (program === "node" || program === "tsx")
    ? args.findIndex((word) => INSTALLED_FILE.test(word) || EJECTED_SCRIPT.test(word))
    : -1;
  if (index < 0 || cwd === null) return null;
  const [file, length] = [args[index], index + 2];
  if (INSTALLED_FILE.test(file)) return { call: [basename(file).replace(/\.[cm]?js$/, "")], length };
  const text = repo.text(join(cwd, file)) ?? "";
  return text.includes("jest.run(") && text.includes("--watch") ? { call: ["react-scripts", "test"], length } : null;
}
