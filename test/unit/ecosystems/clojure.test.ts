import { describe, expect, test } from "bun:test";
import { parseEdn, textsOf } from "../../../detectors/formats/edn.ts";
import { stackReport } from "../../../detectors/stack/report.ts";
import { commandForTest, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, inMemory } from "../../support/trees.ts";

const TEST = "test/shop/cart_test.clj";
const SOURCES = {
  "src/shop/cart.clj": "(ns shop.cart)",
  [TEST]: "; Tests\n(ns ^:unit shop.cart-test)\n(deftest adds)",
};
const reportOf = (files) => stackReport(inMemory({ ...SOURCES, ...files }));
const commandsOf = async (
  files,
) => [(await reportOf(files)).test_cmd, await commandFor({ ...SOURCES, ...files }, TEST)];
const lein = (settings = "") => ({ "project.clj": `(defproject shop "1.0" ${settings})` });
const deps = (aliases) => ({ "deps.edn": `{:aliases {${aliases}}}` });
const KAOCHA = ':extra-deps {lambdaisland/kaocha {:mvn/version "1.91"}}';
const COGNITECT = ':extra-deps {io.github.cognitect-labs/test-runner {:git/tag "v0.5.1"}}';
const PATHS = ':extra-paths ["test"]';

describe("EDN", () => {
  test("comments, discarded forms, metadata and tags are dropped", () => {
    const [form] = parseEdn(String.raw`#kaocha/v1 [a, ; b
      #_ c #_#_ d e ^:m ^{:k 1} f "g \" ;" \] #"h" 'i #_ j]`);
    expect(textsOf(form)).toEqual(["a", "f", 'g " ;', "\\]", "h", "i"]);
  });

  test("a broken manifest is refused with its line", async () => {
    await expect(reportOf({ "deps.edn": "{:aliases\n {:test [}}" })).rejects.toThrow("deps.edn:2: not valid EDN");
  });
});

describe("Leiningen", () => {
  test("dependencies are Maven's", async () => {
    const report = await reportOf(
      lein(':main shop.cart :dependencies [[org.clojure/clojure "1.12.0"] [org.postgresql/postgresql "42.7.0"]]'),
    );
    expect(report).toMatchObject({
      primary_stack: "clojure",
      package_manager: "lein",
      test_runner: "clojure-test",
      build_cmd: "lein uberjar",
      runtimes: { clojure: "1.12.0" },
    });
    expect(report.databases).toHaveLength(1);
  });

  test.each([
    ["", "lein test", ":only"],
    [':aliases {"test-all" ["with-profile" "+1.10:+1.11" "test"]}', "lein test", ":only"],
    [':aliases {"kaocha" ["with-profile" "+k" "run" "-m" "kaocha.runner"]}', "lein kaocha", "--focus"],
    [
      ':profiles {:k {:dependencies [[lambdaisland/kaocha "1"]]}}',
      "lein with-profile +k run -m kaocha.runner",
      "--focus",
    ],
    [':profiles {:dev {:plugins [[lein-midje "3"]]}}', "lein midje", ""],
  ])("tests with %s", async (settings, suite, flag) => {
    expect(await commandsOf(lein(settings))).toEqual([suite, `${suite} ${flag} shop.cart-test`.replace("  ", " ")]);
  });

  test("lein-sub's members are installed and tested from the root", async () => {
    const files = {
      ...lein(':sub ["core"]'),
      "core/project.clj": '(defproject core "1")',
      "core/src/a.clj": "",
      [`core/${TEST}`]: SOURCES[TEST],
    };
    expect(await stackReport(inMemory(files))).toMatchObject({
      install_cmd: "lein sub install",
      test_cmd: "lein sub test",
    });
    expect(await commandFor(files, `core/${TEST}`)).toBe("cd core && lein test :only shop.cart-test");
  });

  test("an alias that rewrites files is no lint command", async () => {
    const settings =
      ':plugins [[lein-cljfmt "0.9"] [jonase/eastwood "1"]] :aliases {"lint" ["do" "cljfmt" "fix," "eastwood"]}';
    expect(await reportOf(lein(settings))).toMatchObject({ lint_cmd: "lein eastwood", format_cmd: "lein cljfmt fix" });
  });

  test("a linter that is given nothing to lint gets the sources", async () => {
    const files = { ...lein(':aliases {"clj-kondo" ["run" "-m" "clj-kondo.main"]}'), ".clj-kondo/config.edn": "{}" };
    expect((await reportOf(files)).lint_cmd).toBe("lein clj-kondo --lint src test");
  });
});

describe("deps.edn", () => {
  test.each([
    [`:test {${PATHS} ${COGNITECT} :exec-fn cognitect.test-runner.api/test}`, "-X:test", ":nses '[shop.cart-test]'"],
    [
      `:test {${PATHS} ${COGNITECT} :main-opts ["-m" "cognitect.test-runner"]}`,
      "-M:test",
      "--namespace shop.cart-test",
    ],
    [`:test {${PATHS} ${KAOCHA}}`, "-M:test -m kaocha.runner", "--focus shop.cart-test"],
    [`:test {${PATHS}} :k {${KAOCHA} :main-opts ["-m" "kaocha.runner"]}`, "-M:test:k", "--focus shop.cart-test"],
    [
      `:test {${PATHS} ${KAOCHA}} :w {:main-opts ["-m" "kaocha.runner" "--watch"]}`,
      "-M:test -m kaocha.runner",
      "--focus shop.cart-test",
    ],
  ])("%s", async (aliases, flags, selector) => {
    expect(await commandsOf(deps(aliases))).toEqual([`clojure ${flags}`, `clojure ${flags} ${selector}`]);
  });

  test("an alias with no entry point would open a REPL", async () => {
    expect(await commandsOf(deps(`:test {${PATHS}}`))).toEqual([null, null]);
  });

  test("the project's own runner keeps CI's aliases, and cannot be narrowed", async () => {
    const files = {
      ...deps(`:db {} :test {${PATHS} :exec-fn shop.runner/run}`),
      ...workflowRunning("clj -X:db:test:$V"),
    };
    expect(await commandsOf(files)).toEqual(["clojure -X:db:test", null]);
  });

  test("one test by name; a helper is not run", async () => {
    const files = { ...SOURCES, ...deps(`:test {${PATHS} ${KAOCHA}}`), "test/shop/help.clj": "(ns shop.help)" };
    expect(await commandForTest(files, { files: [TEST], name: "adds" }))
      .toBe("clojure -M:test -m kaocha.runner --focus shop.cart-test/adds");
    expect(await commandFor(files, "test/shop/help.clj")).toBeNull();
  });

  test("tools are started through their aliases", async () => {
    const aliases = `:fmt {:deps {dev.weavejester/cljfmt {}} :ns-default cljfmt.tool} :build {:ns-default build}
      :lint {:deps {clj-kondo/clj-kondo {}} :main-opts ["-m" "clj-kondo.main" "--lint" "src"]}`;
    expect(await reportOf({ ...deps(aliases), "build.clj": "(defn clean [_])\n(defn jar [_])" })).toMatchObject({
      format_cmd: "clojure -T:fmt fix",
      lint_cmd: "clojure -M:lint",
      build_cmd: "clojure -T:build jar",
    });
  });

  test("beside project.clj, it is the build only if CI tests with it", async () => {
    const files = { ...lein(), ...deps(`:test {${PATHS} ${KAOCHA} :main-opts ["-m" "kaocha.runner"]}`) };
    expect((await reportOf({ ...lein(), ...deps("") })).package_manager).toBe("lein");
    expect((await reportOf({ ...files, ...workflowRunning("lein test") })).test_cmd).toBe("lein test");
    expect((await reportOf({ ...files, ...workflowRunning("clojure -M:test") })).test_cmd).toBe("clojure -M:test");
  });
});

test("Babashka's tasks are known by what they run", async () => {
  const tasks = `{:tasks {:requires ([babashka.fs])
    kondo (shell "clj-kondo --lint src")
    lint {:depends [kondo] :task (do (println "Mending") (shell "cljfmt" "fix"))}
    test {:task (apply clojure {:extra-env {"TZ" "UTC"}} "-M:db:test" *command-line-args*)}}}`;
  const files = { ...deps(`:db {} :test {${PATHS} ${KAOCHA} :main-opts ["-m" "kaocha.runner"]}`), "bb.edn": tasks };
  expect(await commandsOf(files)).toEqual(["bb test", "TZ=UTC clojure -M:db:test --focus shop.cart-test"]);
  expect((await reportOf(files)).lint_cmd).toMatch(/^(?:bb kondo|clj-kondo --lint src)(?: && cljfmt check)?$/);
});
