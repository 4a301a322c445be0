import type { Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

const SOURCES = { endings: [".pm", ".pl", ".t"] };
// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "cpanm", name: "cpanm", category: "package-manager", programs: ["cpanm"], jobs: {
    install: { call: ["cpanm"], needs: ["--installdeps"], operands: ["."], flags: NO_FLAGS },
  } },
  { id: "carton", name: "Carton", category: "package-manager", programs: ["carton"], jobs: { install: { call: ["carton", "install"], flags: NO_FLAGS } } },
  { id: "perl-build", name: "Perl", category: "build-tool", isBuiltIn: true, isOnlyAtHome: true, jobs: {
    build: { call: ["dzil", "build"], flags: NO_FLAGS },
  } },
  { id: "prove", name: "prove", category: "test-runner", isBuiltIn: true, isOnlyAtHome: true, jobs: { test: {
    call: ["prove"], alsoCalled: [["dzil", "test"], ["minil", "test"], ["yath"]], flags: { valued: ["-I"], keep: ["-I*"] },
    select: { endings: [".t"], takesFolders: true },
  } } },
  { id: "perlcritic", name: "Perl::Critic", category: "linter", isOnMachine: true, isOnlyAtHome: true, files: [".perlcriticrc", "perlcriticrc"], programs: ["perlcritic"], jobs: {
    lint: { call: ["perlcritic"], operands: ["lib"], select: SOURCES },
  } },
  { id: "tidyall", name: "TidyAll", category: "formatter", files: [".tidyallrc", "tidyall.ini"], programs: ["tidyall"], supersedes: ["perltidy"], jobs: {
    format: { call: ["tidyall"], ensures: ["--all"], unless: ["--check-only"], flags: NO_FLAGS },
    lint: { call: ["tidyall"], ensures: ["--all"], needs: ["--check-only"], isMinor: true, flags: NO_FLAGS },
  } },
  // It takes no folder, so only a task that lists the files can run it.
  { id: "perltidy", name: "Perltidy", category: "formatter", files: [".perltidyrc", "perltidyrc"], programs: ["perltidy"], jobs: {
    format: { call: ["perltidy"], unasked: "never", select: SOURCES },
  } },
  { id: "mojolicious", name: "Mojolicious", category: "framework", shipped: { perl: ["Mojolicious", "Mojolicious::Lite"] } },
  { id: "dancer", name: "Dancer", category: "framework", shipped: { perl: ["Dancer2", "Dancer"] } },
  { id: "catalyst", name: "Catalyst", category: "framework", shipped: { perl: ["Catalyst::Runtime", "Catalyst"] } },
];
