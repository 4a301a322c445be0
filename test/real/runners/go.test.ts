import { realRunnerTest } from "../../support/real-runner.ts";

const env = { GOTOOLCHAIN: "local", GOPROXY: "off", GOFLAGS: "-count=1" };

function goMod(name) {
  return `module example.test/${name}\n\ngo 1.19\n`;
}

/** A test that logs `mark`. */
function goFunction(name, mark, first = "") {
  return `
func ${name}(t *testing.T) {
	${first}
	log, _ := os.OpenFile(os.Getenv("RAN_LOG"), os.O_APPEND|os.O_WRONLY, 0o644)
	defer log.Close()
	log.WriteString("${mark}\\n")
	if ${mark === "alpha"} && os.Getenv("MUST_FAIL") != "" {
		t.Fail()
	}
}
`;
}

function goTest(pkg, name, mark, { header = "", first = "" } = {}) {
  return `${header}package ${pkg}\n\nimport (\n\t"os"\n\t"testing"\n)\n${goFunction(name, mark, first)}`;
}

realRunnerTest("go: a module whose two test files share a package", {
  programs: ["go"],
  env,
  install: true,
  files: {
    "go.mod": goMod("shop"),
    "cart/cart.go": "package cart\n",
    "cart/alpha_test.go": goTest("cart", "TestTotal", "alpha"),
    "cart/beta_test.go": goTest("cart", "TestTotalWithTax", "beta"),
  },
  alpha: "cart/alpha_test.go",
  selector: "./cart -run 'TestTotal$'",
  expected: { test_cmd: "go test ./..." },
  byName: {
    file: "cart/names_test.go",
    content: goTest("cart", "TestName", "gamma") + goFunction("TestNameTwo", "delta"),
    name: "TestName",
  },
  untidy: {
    file: "cart/untidy.go",
    content: "package cart\nfunc  same( a int ) { a=a }\n",
    tidy: "package cart\n\nfunc same(a int) { a = a }\n",
  },
});

realRunnerTest("go: tests that pass only with CI's flags", {
  programs: ["go"],
  env,
  files: {
    "go.mod": goMod("shop"),
    ".github/workflows/ci.yml": "jobs:\n  test:\n    steps:\n      - run: go test -v -short -tags fts ./...\n",
    "search/alpha_test.go": goTest("search", "TestFind", "alpha", { header: "//go:build fts\n\n" }),
    "mail/beta_test.go": goTest("mail", "TestSend", "beta", { first: "if !testing.Short() { t.FailNow() }" }),
  },
  alpha: "search/alpha_test.go",
  selector: "./search",
});

realRunnerTest("go: a go.work whose root is not a module", {
  programs: ["go"],
  env,
  install: true,
  files: {
    "go.work": "go 1.19\n\nuse (\n\t./api\n\t./mailer\n)\n",
    "api/go.mod": goMod("api"),
    "api/routes/routes.go": "package routes\n",
    "api/routes/alpha_test.go": goTest("routes", "TestRoutes", "alpha"),
    "mailer/go.mod": goMod("mailer"),
    "mailer/mailer.go": "package mailer\n",
    "mailer/beta_test.go": goTest("mailer", "TestSend", "beta"),
  },
  alpha: "api/routes/alpha_test.go",
  selector: "./api/routes",
});

realRunnerTest("go: a go.work whose root is a module too", {
  programs: ["go"],
  env,
  files: {
    "go.work": "go 1.19\n\nuse .\nuse ./sdk\n",
    "go.mod": goMod("shop"),
    "shop.go": "package shop\n",
    "beta_test.go": goTest("shop", "TestShop", "beta"),
    "sdk/go.mod": goMod("sdk"),
    "sdk/sdk.go": "package sdk\n",
    "sdk/alpha_test.go": goTest("sdk", "TestClient", "alpha"),
  },
  alpha: "sdk/alpha_test.go",
  selector: "./sdk",
});

const fillers = Array.from({ length: 12 }, (_, index) => `m${index}`);

realRunnerTest("go: a go.work with too many members to name", {
  programs: ["go"],
  env,
  files: {
    "go.work": `go 1.19\n\n${["api", "mailer", ...fillers].map((name) => `use ./${name}\n`).join("")}`,
    ...Object.fromEntries(["api", "mailer", ...fillers].flatMap((name) => [
      [`${name}/go.mod`, goMod(name)],
      [`${name}/${name}.go`, `package ${name}\n`],
    ])),
    "api/alpha_test.go": goTest("api", "TestRoutes", "alpha"),
    "mailer/beta_test.go": goTest("mailer", "TestSend", "beta"),
  },
  alpha: "api/alpha_test.go",
  selector: "./api",
  expected: { test_cmd: "go test example.test/..." },
});

realRunnerTest("go: a nested module with no go.work", {
  programs: ["go"],
  env,
  files: {
    "go.mod": goMod("shop"),
    "shop.go": "package shop\n",
    "alpha_test.go": goTest("shop", "TestShop", "alpha"),
    "sdk/go.mod": goMod("sdk"),
    "sdk/sdk.go": "package sdk\n",
    "sdk/beta_test.go": goTest("sdk", "TestClient", "beta"),
  },
  alpha: "alpha_test.go",
  selector: ".",
});
