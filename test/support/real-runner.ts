// Runs the commands that stack-detect prints, with the real tools, on a pseudo-terminal.
import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "./deno.ts";
import { runOnTerminal } from "./terminal.ts";
import { onDisk } from "./trees.ts";

const MINUTE = 60;

/**
 * Declares a test of one sample project, which has two test files. Each appends a line, `alpha` or `beta`, to the file
 * that RAN_LOG names, and alpha fails when MUST_FAIL is set.
 *
 * - `programs`: without one of these the test is a visible skip, or a failure under STACKPRINT_REQUIRE_TOOLCHAINS.
 * - `files`, `env`: the project, and variables for its commands (an object, or a function of the folder).
 * - `prepare`: a shell line that runs before detection. `install`: whether to run the printed install command.
 * - `alpha`: the path of alpha's file. `selector`: what follows `test_single_cmd`, if not that path.
 * - `expected`: answers to assert besides.
 */
export function realRunnerTest(
  name,
  { programs = [], files, env = {}, prepare, install, alpha, selector, expected = {} },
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
    const oneFile = runScript("stack-detect", [cwd, "--for", alpha]).stdout.trim();
    for (const command of new Set([oneFile, `${report.test_single_cmd} ${selector ?? alpha}`])) {
      await expectPass(command, ["alpha"]);
    }
    await expectFailure(oneFile);
  }, 20 * MINUTE * 1000);
}
