// Builds dist/ for the package: the API as JavaScript with its types, the launcher's planner, and the scripts' bundles.
import { dirname, join } from "../detectors/core/paths.ts";
import { type ScriptName, SCRIPTS } from "../scripts/_lib/scripts.ts";
import { bundle, bundleScript, runDeno } from "../scripts/_lib/vendor/bundle.ts";
import { licenceComment } from "../scripts/_lib/vendor/licences.ts";

const RELATIVE_IMPORT = /(?<=(?:from |import\(?)")(\.\.?\/[^"]*)\.ts(?=")/g;

function emit(path: string, text: string): void {
  Deno.mkdirSync(dirname(`dist/${path}`), { recursive: true });
  Deno.writeTextFileSync(`dist/${path}`, text);
}

/** Copies one module's declarations and those it refers to, without the local path that Deno puts in each. */
function emitDeclarations(from: string, module: string, done = new Set<string>()): void {
  if (done.has(module)) return;
  done.add(module);
  const text = Deno.readTextFileSync(`${from}/${module}.d.ts`).replace(/^\/\/\/ <amd-module .*\n/m, "");
  emit(`types/${module}.d.ts`, text.replace(RELATIVE_IMPORT, "$1.js"));
  for (const [, path] of text.matchAll(RELATIVE_IMPORT)) emitDeclarations(from, join(dirname(module), path), done);
}

/** `deno bundle --declaration` would be shorter, but it leaves imports of .ts files in its output. */
async function emitTypes(): Promise<void> {
  const scratch = Deno.makeTempDirSync();
  try {
    await runDeno("transpile", ["--declaration", `--outdir=${scratch}`, "mod.ts"]);
    emitDeclarations(scratch, "mod");
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

async function emitJavaScript(): Promise<void> {
  emit("mod.js", `${licenceComment("npm")}\n${await bundle("mod.ts", ["--keep-names"])}`);
  emit("launcher.js", await bundle("bin/plan.ts"));
  for (const name of Object.keys(SCRIPTS) as ScriptName[]) {
    if (name !== "vendor") emit(`scripts/${name}.js`, await bundleScript(name, "npm"));
  }
}

Deno.chdir(new URL("..", import.meta.url));
Deno.mkdirSync("dist", { recursive: true });
Deno.removeSync("dist", { recursive: true });
await Promise.all([emitTypes(), emitJavaScript()]);
