// How each test runner is called. Flags for reports, coverage and parallel runs are not copied.
import type { Job } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

/** Flags that say which tests make up pytest's suite. */
const SELECTING = ["-m", "-k", "--ignore", "--ignore-glob", "--deselect", "--doctest-modules", "--pyargs"];
/** Flags without which tests would not load. */
const LOADING = ["--ds", "--dc", "-c", "--rootdir", "--import-mode", "-p", "--asyncio-mode"];

// deno-fmt-ignore
export const PYTEST: Job = {
  call: ["pytest"],
  alsoCalled: [["py.test"], ["hatch", "test"]],
  except: ["--collect-only", "--co"],
  flags: {
    valued: ["--cov", "--cov-report", "--ignore", "--deselect", "--rootdir", "-c", "-m", "-k", "-n", "-p", "-W"],
    switches: ["-v*", "-q*", "-x*", "-s*", "-l", "-r*", "--verbose", "--quiet", "--doctest-modules", "--pyargs", "--strict*"],
    keep: [...LOADING, ...SELECTING],
    suiteOnly: SELECTING,
    special: ["--lf", "--last-failed", "--snapshot-update", "--inline-snapshot=fix", "--inline-snapshot=create", "--benchmark-only", "--codspeed"],
  },
  watch: { on: ["--looponfail", "-f"], interactive: ["--pdb", "--headed"] },
  select: {
    endings: [".py"],
    takesFolders: true,
    // A path that ends in `::name` would have to name the test's class too.
    name: (name, paths) => name.includes("::") && paths.length > 0 ? [`${paths[0]}::${name}`] : [...paths, "-k", name],
  },
};

/** Only for spelling a call. Its folders and markers say which kind of tests a call of the project's runs. */
export const PYTEST_END_TO_END: Job = { ...PYTEST };

export const UNITTEST: Job = {
  call: ["unittest"],
  flags: { switches: ["-v", "-b", "-f", "--verbose", "--buffer"], valued: ["-s", "-t", "-p"], keep: [] },
  select: { endings: [".py"], takesOnlyOne: true, name: (name, paths) => ["-k", name, ...paths] },
};

export const DJANGO_TEST: Job = {
  call: ["manage.py", "test"],
  alsoCalled: [["django", "test"], ["django-admin", "test"], ["django-admin.py", "test"]],
  flags: {
    switches: ["--keepdb", "--failfast", "--noinput"],
    keep: ["--settings", "--configuration", "--pythonpath", "--exclude-tag"],
    suiteOnly: ["--exclude-tag"],
    special: ["--tag"],
  },
  select: { endings: [".py"], takes: "<dotted.module>", name: (name, paths) => ["-k", name, ...paths] },
};

export const RUNNER_SCRIPT: Job = {
  call: ["runtests.py"],
  alsoCalled: [["run_tests.py"], ["runtest.py"]],
  flags: { keep: ["--settings"] },
  select: { endings: [".py"], takes: "<dotted.module>" },
};

export const BEHAVE: Job = {
  call: ["behave"],
  flags: NO_FLAGS,
  select: {
    endings: [".feature"],
    name: (name, paths) => ["--name", name, ...paths],
    line: (path, line) => [`${path}:${line}`],
  },
};

export const ROBOT: Job = {
  call: ["robot"],
  alsoCalled: [["pabot"]],
  flags: { valued: ["-d", "--outputdir", "-P", "--pythonpath"], keep: ["--pythonpath", "-P", "--variablefile", "-V"] },
  select: { endings: [".robot"], name: (name, paths) => ["--test", name, ...paths] },
};
