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
