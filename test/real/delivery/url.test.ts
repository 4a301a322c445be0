import { afterAll, expect, test } from "bun:test";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  changedSince,
  denoRun,
  expectWorks,
  MINUTES,
  SCANNERS,
  serveFiles,
  snapshot,
  strangersProject,
  vendor,
} from "../../support/delivery.ts";
import { onDisk, ROOT } from "../../support/trees.ts";

const release = onDisk();
for (const folder of ["scripts", "detectors"]) cpSync(join(ROOT, folder), join(release, folder), { recursive: true });
const server = serveFiles(release);
afterAll(server.stop);

test.each(SCANNERS)("%s runs from a URL with an empty cache, inside a stranger's project", async (name) => {
  const env = { DENO_DIR: onDisk() };
  await expectWorks(
    name,
    strangersProject(),
    (args, options) => denoRun(name, `${server.url}scripts/${name}.ts`, args, { ...options, env }),
  );
}, 2 * MINUTES);

test("vendor writes the same bytes from a URL, with an empty cache, as from a checkout", async () => {
  const registry = serveFiles(onDisk());
  const project = strangersProject({ ".npmrc": `registry=${registry.url}\n` });
  const before = snapshot(project);
  const fromUrl = await vendor(project, ["skills"], {
    entry: `${server.url}scripts/vendor.ts`,
    env: { DENO_DIR: onDisk() },
  });
  registry.stop();
  expect(fromUrl.status, fromUrl.stderr).toBe(0);
  expect(registry.requests).toEqual([]);
  expect(changedSince(before, project).filter((path) => !path.startsWith("skills/"))).toEqual([]);

  const elsewhere = onDisk();
  expect((await vendor(elsewhere, ["other/name"], { entry: join(release, "scripts/vendor.ts") })).status).toBe(0);
  expect(changedSince(snapshot(join(elsewhere, "other/name")), join(project, "skills"))).toEqual([]);
}, 5 * MINUTES);

test("vendor bundles what the URL serves now, not what Deno cached", async () => {
  const project = onDisk();
  const options = { entry: `${server.url}scripts/vendor.ts`, env: { DENO_DIR: onDisk() } };
  const args = ["skills", "--skill", "primary-stack"];
  await vendor(project, args, options);
  const source = join(release, "scripts/primary-stack.ts");
  writeFileSync(source, `console.error("a newer release");\n${readFileSync(source, "utf8")}`);
  expect((await vendor(project, args, options)).stdout).toContain("updated");
  expect(snapshot(project)["skills/primary-stack/scripts/primary-stack.js"]).toContain("a newer release");
}, 3 * MINUTES);
