// Runs the commands that stack-detect prints, with the real tools, on a pseudo-terminal.
import { expect, test } from "bun:test";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "./deno.ts";
import { runOnTerminal } from "./terminal.ts";
import { onDisk, writeFiles } from "./trees.ts";

const MINUTE = 60;

const contentsOf = (cwd, paths) =>
  Object.fromEntries(paths.map((path) => [path, readFileSync(join(cwd, path), "utf8")]));

/**
 * Declares a test of one sample project, which has two test files. Each appends a line, `alpha` or `beta`, to the file
 * that RAN_LOG names, and alpha fails when MUST_FAIL is set.
 *
 * - `programs`: without one of these the test is a visible skip, or a failure under STACKPRINT_REQUIRE_TOOLCHAINS.
 * - `files`, `env`: the project, and variables for its commands (an object, or a function of the folder).
 * - `prepare`: a shell line that runs before detection. `install`: whether to run the printed install command.
 * - `alpha`: the path of alpha's file, if one file can be run. `selector`: what follows `test_single_cmd`, if not that path;
 *   null where only `--for` can name a file.
 * - `expected`: answers to assert besides.
 * - `byName`: `{ file, content, name, selector? }`, a third test file that is added later. Its two tests log `gamma` and
 *   `delta`, and `test_name_cmd` must run only gamma, whose name is `name`. `selector` replaces the file's placeholder.
 * - `untidy`: `{ file, content, tidy, lintPasses? }`, a badly formatted file that is written last. `lint_cmd` must pass
 *   before that, and afterwards fail (unless `lintPasses`) and change no file. `format_cmd` must turn it into `tidy`.
 *   Without `tidy` only lint is tried, and with `expected: { lint_cmd: null }` only format. `formatStatus` is for a
 *   formatter that does not exit with 0 after it has changed a file.
 */
export function realRunnerTest(
  name,
  { programs = [], files, env = {}, prepare, install, alpha, selector, expected = {}, byName, untidy },
) {
  const missing = programs.filter((program) => !Bun.which(program, { PATH: env.PATH ?? process.env.PATH }));
  if (missing.length > 0 && !process.env.STACKPRINT_REQUIRE_TOOLCHAINS) {
    return test.skip(`${name} (not installed: ${missing.join(", ")})`, () => {});
  }
  test(name, async () => {
    expect(missing).toEqual([]);
    const cwd = onDisk({ ".git/HEAD": "", ...files });
    const log = join(onDisk(), "ran.log");
    const run = async (command, further = {}, seconds = 2 * MINUTE) => {
      writeFileSync(log, "");
      const own = typeof env === "function" ? env(cwd) : env;
      const { status, output } = await runOnTerminal(command, {
        cwd,
        env: { ...own, RAN_LOG: log, ...further },
        seconds,
      });
      const ran = [...new Set(readFileSync(log, "utf8").split("\n").filter(Boolean))].sort();
      return { status, ran, account: `${command}\n${output.slice(-3000)}` };
    };
    const expectPass = async (command, wanted, seconds) => {
      const { status, ran, account } = await run(command, {}, seconds);
      expect({ status, ran }, account).toEqual({ status: 0, ran: wanted });
    };
    const expectFailure = async (command) => {
      const { status, ran, account } = await run(command, { MUST_FAIL: "1" });
      expect(status, account).toBeGreaterThan(0);
      expect(ran, account).toContain("alpha");
    };

    if (prepare) await expectPass(prepare, [], 10 * MINUTE);
    const report = runScript("stack-detect", [cwd, "--json", "--dry-run"]).json();
    expect(report).toMatchObject(expected);
    if (install) await expectPass(report.install_cmd, [], 10 * MINUTE);
    await expectPass(report.test_cmd, ["alpha", "beta"]);
    await expectFailure(report.test_cmd);
    if (alpha) {
      const oneFile = runScript("stack-detect", [cwd, "--for", alpha]).stdout.trim();
      const byPrefix = selector === null ? [] : [`${report.test_single_cmd} ${selector ?? alpha}`];
      for (const command of new Set([oneFile, ...byPrefix])) {
        await expectPass(command, ["alpha"]);
      }
      await expectFailure(oneFile);
    } else expect(report.test_single_cmd).toBeNull();

    if (byName) {
      const command = report.test_name_cmd.replace(
        /<(\w+)>/g,
        (_, placeholder) => placeholder === "name" ? byName.name : byName.selector ?? byName.file,
      );
      writeFiles(cwd, { [byName.file]: byName.content });
      await expectPass(command, ["gamma"]);
      rmSync(join(cwd, byName.file));
      if (byName.file in files) writeFiles(cwd, { [byName.file]: files[byName.file] });
    }
    if (untidy && expected.lint_cmd !== null) {
      await expectPass(report.lint_cmd, []);
      writeFiles(cwd, { [untidy.file]: untidy.content });
      const paths = [...Object.keys(files), untidy.file];
      const before = contentsOf(cwd, paths);
      const { status, account } = await run(report.lint_cmd);
      expect(status === 0, account).toBe(untidy.lintPasses ?? false);
      expect(contentsOf(cwd, paths), account).toEqual(before);
    }
    if (untidy?.tidy) {
      writeFiles(cwd, { [untidy.file]: untidy.content });
      const { status, account } = await run(report.format_cmd);
      expect(status, account).toBe(untidy.formatStatus ?? 0);
      expect(contentsOf(cwd, [untidy.file])).toEqual({ [untidy.file]: untidy.tidy });
    }
  }, 20 * MINUTE * 1000);
}
