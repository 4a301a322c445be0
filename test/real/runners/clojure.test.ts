import { localRepository } from "../../support/jvm.ts";
import { realRunnerTest } from "../../support/real-runner.ts";
import { onDisk } from "../../support/trees.ts";

const deftest = (mark) =>
  `(deftest ${mark}
  (spit (System/getenv "RAN_LOG") "${mark}\\n" :append true)
  (is (not (and ${mark === "alpha"} (System/getenv "MUST_FAIL")))))
`;
const namespace = (name, ...marks) =>
  `(ns shop.${name}-test (:require [clojure.test :refer [deftest is]]))\n${marks.map(deftest).join("")}`;

const SOURCES = {
  "src/shop/cart.clj": "(ns shop.cart)\n",
  "test/shop/alpha_test.clj": namespace("alpha", "alpha"),
  "test/shop/beta_test.clj": namespace("beta", "beta"),
};

realRunnerTest("leiningen: an alias that hides the test task", {
  programs: ["lein"],
  env: { LEIN_HOME: onDisk() },
  files: {
    ...SOURCES,
    "project.clj": `(defproject shop "1.0"
  :offline? true
  :local-repo "${localRepository()}"
  :dependencies [[org.clojure/clojure "1.x"]]
  :aliases {"test" ["do" "clean," "test"]})
`,
  },
  install: true,
  alpha: "test/shop/alpha_test.clj",
  selector: "shop.alpha-test",
  byName: {
    file: "test/shop/pair_test.clj",
    content: namespace("pair", "gamma", "delta"),
    name: "gamma",
    selector: "shop.pair-test",
  },
  expected: { test_cmd: "lein test", test_runner: "clojure-test" },
});

realRunnerTest("clojure: a runner's alias that needs another for the test path", {
  programs: ["clojure"],
  env: { CLJ_CONFIG: onDisk() },
  files: {
    ...SOURCES,
    "deps.edn": `{:mvn/repos {"central" nil "clojars" nil}
 :mvn/local-repo "${localRepository()}"
 :deps {org.clojure/clojure {:mvn/version "1.x"}}
 :aliases {:test {:extra-paths ["test"]}
           :runner {:exec-fn shop.runner/run}}}
`,
    "test/shop/runner.clj": `(ns shop.runner (:require [clojure.test :as t] shop.alpha-test shop.beta-test))
(defn run [_] (System/exit (if (t/successful? (t/run-all-tests #"shop.*")) 0 1)))
`,
  },
  install: true,
  expected: { test_cmd: "clojure -X:test:runner", package_manager: "clojure-cli" },
});
