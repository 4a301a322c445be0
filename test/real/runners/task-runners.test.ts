import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TASK_SAMPLES } from "../../support/task-samples.ts";
import { onDisk } from "../../support/trees.ts";

const SAY = `#!/bin/sh
folder=".\${PWD#$TOP}"
echo "\${folder#./}\\$" \${MODE:+MODE=$MODE} "$@" >> "$SAID"
`;
const miseAtHome = (cwd) => ({ HOME: onDisk(), MISE_TRUSTED_CONFIG_PATHS: cwd, MISE_OFFLINE: "1" });

describe.each(Object.entries(TASK_SAMPLES))("%s runs what we read", (program, samples) => {
  const isSkipped = !Bun.which(program) && !process.env.STACKPRINT_REQUIRE_TOOLCHAINS;
  test.skipIf(isSkipped).each(samples)("%s", (_, files, line, said) => {
    const [cwd, bin] = [onDisk(files), onDisk({ say: SAY, said: "" })];
    const env = { PATH: `${bin}:${process.env.PATH}`, TOP: cwd, SAID: join(bin, "said"), ...miseAtHome(cwd) };
    const { exitCode, stderr } = Bun.spawnSync(["sh", "-c", line], { cwd, env, timeout: 20_000 });
    expect(exitCode, String(stderr)).toBe(0);
    expect(readFileSync(env.SAID, "utf8").trim().split("\n")).toEqual(said);
  });
});
