// The development server of each web framework.
import type { Plan } from "../../commands/plan.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { dirname, join } from "../../core/paths.ts";
import type { Call } from "../../core/usage.ts";
import { positionals } from "../../formats/flags.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Site } from "./site.ts";

// deno-fmt-ignore
const ENTRY_POINTS = ["main.py", "app.py", "app/main.py", "src/main.py", "app/app.py", "wsgi.py", "app/__init__.py"];

interface Server {
  readonly argv: readonly string[];
  readonly evidence: Evidence;
}

/** Whether a guide's command is about this project, and not an example for the users of a library. */
function startsOwnCode({ context: { repo }, own: { folder } }: Site, { args }: Call): boolean {
  return positionals(args).some((word) =>
    repo.has(join(folder, word.endsWith(".py") ? word : `${word.split(":")[0].replaceAll(".", "/")}.py`))
  );
}

function serverByEntryPoint({ context: { repo }, own: { folder, sets } }: Site, framework: string): Server | null {
  const flaskenv = framework === "Flask" && repo.find(folder, [".flaskenv"]);
  if (flaskenv) return { argv: ["flask", "run"], evidence: { file: flaskenv } };
  const hasUvicorn = sets.providing(sets.all, "uvicorn") ?? sets.providing(sets.all, "fastapi")?.extras[0];
  if (framework === "FastAPI" && !hasUvicorn) return null;
  return firstOf(ENTRY_POINTS.filter((name) => repo.has(join(folder, name))), (name) => {
    const file = join(folder, name);
    const text = repo.text(file) ?? "";
    const match = /^(\w{1,40})(?:: *\w{1,20})? *= *(FastAPI|Flask)\(/m.exec(text);
    if (match?.[2] !== framework) return null;
    const module = name.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".");
    const argv = framework === "Flask"
      ? ["flask", ...(module === "app" || module === "wsgi" ? [] : ["--app", module]), "run"]
      : ["uvicorn", `${module}:${match[1]}`, "--reload"];
    return { argv, evidence: citeOffset(file, text, match.index) };
  });
}

export function serverPlan(site: Site, written: Plan): Plan | null {
  const { tool, model } = written;
  const plan = { ...written, flags: [], operands: [] };
  const { manage } = site.own;
  if (tool.id === "django") {
    const head = ["python", "manage.py", "runserver"];
    return manage ? { ...plan, cwd: dirname(manage), head, evidence: [{ file: manage }] } : null;
  }
  if (model) {
    const { leaf } = model.run;
    const isOwn = model.source === "task" || (model.source === "guide" && startsOwnCode(site, leaf));
    return isOwn ? { ...plan, head: [leaf.program, ...leaf.args] } : null;
  }
  const server = serverByEntryPoint(site, tool.name);
  return server && { ...plan, head: server.argv, evidence: [server.evidence] };
}
