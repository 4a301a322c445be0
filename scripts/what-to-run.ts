import { changeReport } from "../detectors/changes/report.ts";
import { type Input, type Outcome, readableFolder, runScript, usageError } from "./_lib/cli.ts";
import { toJson } from "./_lib/output.ts";
import { readStdin } from "./_lib/stdin.ts";
import { pathsIn } from "./_lib/what-to-run/path-list.ts";
import { shellScript } from "./_lib/what-to-run/shell-script.ts";

const FLAGS = {
  changed: { help: "take the files that git shows as changed in the work tree" },
  base: { value: "REF", help: "with --changed: also those changed since the branch left REF" },
};

type Options = Input<keyof typeof FLAGS>;

async function givenFiles(input: Options): Promise<string[]> {
  if (input.has("base") && !input.has("changed")) throw usageError("--base needs --changed");
  if (input.operands.includes("")) throw usageError("a FILE is empty");
  const named = input.operands.filter((operand) => operand !== "-");
  const isPiped = named.length < input.operands.length;
  const files = isPiped ? named.concat(pathsIn(readStdin() ?? "")) : named;
  if (input.has("changed")) {
    const { changedFiles } = await import("./_lib/what-to-run/git-changes.ts");
    return files.concat(await changedFiles(input.value("base")));
  }
  if (files.length > 0) return files;
  throw usageError(isPiped ? "no files were given on stdin" : "no files were given: name some, or pass --changed");
}

async function run(input: Options): Promise<Outcome> {
  const folder = readableFolder(undefined);
  const report = await changeReport(folder, await givenFiles(input));
  return { stdout: input.has("json") ? toJson(report) : shellScript(report), notes: report.notes };
}

await runScript({ name: "what-to-run", flags: FLAGS, manyOperands: true, run });
