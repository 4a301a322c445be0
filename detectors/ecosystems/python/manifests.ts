// Everything that one folder's manifests say.
import { type Fact, fact } from "../../core/facts.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc, Key } from "../../formats/document.ts";
import { readNox } from "./books/nox.ts";
import { type Session, testSessionAmong } from "./books/sessions.ts";
import { readTox } from "./books/tox.ts";
import type { CondaEnvironment } from "./conda.ts";
import { readIni } from "./ini.ts";
import { findNear } from "./nearby.ts";
import { pantsFileIn } from "./pants.ts";
import type { PixiWorkspace } from "./pixi.ts";
import { hatchSets, pipfileSets, pyprojectSets, setsFromFiles } from "./pyproject.ts";
import { isForDevelopers, readRequirementFiles, requirementFilesOf } from "./requirement-files.ts";
import { normalName, RequirementSets } from "./requirements.ts";
import { readSetupCfg, readSetupPy } from "./setuptools.ts";

export interface Manifests {
  readonly folder: string;
  /** The main one first. */
  readonly files: readonly string[];
  readonly name: string | null;
  readonly python: Fact<string> | null;
  readonly sets: RequirementSets;
  readonly pyproject: Doc | null;
  readonly pipfile: Doc | null;
  readonly hatchToml: Doc | null;
  readonly conda: CondaEnvironment | null;
  readonly pixi: PixiWorkspace | null;
  readonly pytestToml: Doc | null;
  readonly sessions: readonly Session[];
  /** The session for tests. */
  readonly session: Session | null;
  /** The file that makes the folder a package which can be built and installed. */
  readonly packagedBy: string | null;
  /** Django's manage.py. */
  readonly manage: string | null;
}

/** The TOML parser is loaded only for folders that need it. */
export async function tomlAt(repo: Repo, file: string): Promise<Doc | null> {
  return repo.has(file) ? (await import("../../formats/toml.ts")).readToml(repo, file) : null;
}

function stringAt(doc: Doc | null, ...path: Key[]): Fact<string> | null {
  const value = doc?.string(...path);
  return doc && value ? fact(value, doc.cite(...path)) : null;
}

/** Applications often have a `setup.py` that is just a module. */
function setupScriptIn(repo: Repo, folder: string): string | null {
  const file = repo.find(folder, ["setup.py"]);
  const text = file && repo.text(file);
  return !text?.trim() || /setuptools|distutils|skbuild|^setup\(|\0/m.test(text) ? file : null;
}

/** Flask applications have a `manage.py` too. */
function djangoScriptIn(repo: Repo, folder: string, sets: RequirementSets): string | null {
  const file = findNear(repo, folder, "manage.py");
  return file && (/django/i.test(repo.text(file) ?? "") || sets.providing(sets.all, "django")) ? file : null;
}

/** Pixi serves other languages too, so a pixi.toml counts only if it names Python or stands beside a pyproject.toml. */
async function pixiIn(folder: string, pixiToml: Doc | null, pyproject: Doc | null): Promise<PixiWorkspace | null> {
  const doc = pixiToml ?? (pyproject?.has("tool", "pixi") ? pyproject : null);
  const pixi = doc && (await import("./pixi.ts")).readPixi(doc, pixiToml ? [] : ["tool", "pixi"], folder);
  return pyproject || pixiToml?.has("dependencies", "python") || pixiToml?.has("pypi-dependencies") ? pixi : null;
}

export async function readManifests(repo: Repo, folder: string): Promise<Manifests> {
  const [pyproject, pipfile, hatchToml, toxToml, pixiToml, pytestToml] = await Promise.all(
    ["pyproject.toml", "Pipfile", "hatch.toml", "tox.toml", "pixi.toml", "pytest.toml"].map((name) =>
      tomlAt(repo, child(folder, name))
    ),
  );
  const condaFile = repo.find(folder, ["environment.yml", "environment.yaml"]);
  const conda = condaFile ? (await import("./conda.ts")).readCondaEnvironment(repo, condaFile) : null;
  const [setupPy, setupCfg] = [setupScriptIn(repo, folder), repo.find(folder, ["setup.cfg"])];
  const setups = [
    ...(setupCfg ? [readSetupCfg(readIni(repo, setupCfg))] : []),
    ...(setupPy ? [readSetupPy(repo, setupPy)] : []),
  ];
  const pixi = await pixiIn(folder, pixiToml, pyproject);
  const sessions = [...readTox(repo, folder, pyproject, toxToml), ...readNox(repo, folder)];
  const session = testSessionAmong(sessions);
  const requirementFiles = requirementFilesOf(repo, folder);
  const name = pyproject?.string("project", "name") ?? pyproject?.string("tool", "poetry", "name") ??
    setups.find((setup) => setup.name)?.name ?? null;
  const dynamic = pyproject && setsFromFiles(repo, pyproject);
  const sets = new RequirementSets([
    ...(pyproject ? pyprojectSets(pyproject) : []),
    ...dynamic?.sets ?? [],
    ...setups.flatMap((setup) => setup.sets),
    ...(pipfile ? pipfileSets(pipfile) : []),
    ...readRequirementFiles(repo, folder, [
      ...requirementFiles,
      ...dynamic?.files ?? [],
      ...conda?.files ?? [],
      ...session?.installs().files ?? [],
    ]),
    ...(conda ? [conda.set] : []),
    ...pixi?.sets ?? [],
    ...(hatchToml ? hatchSets(hatchToml, ["envs"]) : []),
    ...(session ? [session.installs().set] : []),
  ], name && normalName(name));
  const manage = djangoScriptIn(repo, folder, sets);
  const isOnlySettings = pyproject && !repo.faultIn(pyproject.file) && !pyproject.has("project") &&
    !pyproject.has("tool", "poetry");
  const isDeclared = pyproject?.has("build-system") && (name !== null || pyproject.has("tool", "flit"));
  return {
    folder,
    files: [
      isOnlySettings ? null : pyproject?.file,
      setupPy,
      pantsFileIn(repo, folder),
      pipfile?.file,
      pixi && pixiToml?.file,
      ...requirementFiles.filter((file) => !isForDevelopers(folder, file)),
      conda?.file,
      isOnlySettings ? pyproject?.file : null,
      setupCfg,
      ...requirementFiles.filter((file) => isForDevelopers(folder, file)),
      repo.find(folder, ["tox.ini"]),
      manage && dirname(manage) === folder ? manage : null,
    ].filter((file) => typeof file === "string"),
    name,
    python: stringAt(pyproject, "project", "requires-python") ??
      stringAt(pyproject, "tool", "poetry", "dependencies", "python") ??
      setups.find((setup) => setup.python)?.python ?? stringAt(pipfile, "requires", "python_version") ??
      conda?.python ?? pixi?.python ?? null,
    sets,
    pyproject,
    pipfile,
    hatchToml,
    conda,
    pixi,
    pytestToml,
    sessions,
    session,
    packagedBy: pyproject && isDeclared ? pyproject.file : setupPy,
    manage,
  };
}
