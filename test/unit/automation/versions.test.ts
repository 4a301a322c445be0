// Every place in which an exact version may be written, read through to gavel-detect's answer.
import { expect, test } from "bun:test";
import { csproj, gavel, node } from "../../support/automation.ts";

const RANGED = node("cypress@^13.0.0");
const PYPROJECT = '[project]\nname = "a"\ndependencies = ["selenium>=4.0"]\n';
const TOML_LOCK =
  '[[package]]\nname = "selenium-wire"\nversion = "5.1.0"\n\n[[package]]\nname = "selenium"\nversion = "13.6.2"\n';
const SELENIUM = "<groupId>org.seleniumhq.selenium</groupId><artifactId>selenium-java</artifactId>";
const dependencies = (...all) =>
  `<dependencies>${all.map((one) => `<dependency>${one}</dependency>`).join("")}</dependencies>`;
const pom = (body, id = "a") =>
  `<project><groupId>g</groupId><artifactId>${id}</artifactId><version>1</version>${body}</project>`;
const project = (items) => `<Project><ItemGroup>${items}</ItemGroup></Project>`;

test.each([
  ["package-lock.json 1", {
    "package.json": RANGED,
    "package-lock.json": { lockfileVersion: 1, dependencies: { cypress: { version: "13.6.2" } } },
  }],
  ["package-lock.json 3", {
    "package.json": RANGED,
    "package-lock.json": {
      lockfileVersion: 3,
      packages: {
        "node_modules/a/node_modules/cypress": { version: "9.0.0" },
        "node_modules/cypress": { version: "13.6.2" },
      },
    },
  }],
  ["Yarn 1", {
    "package.json": RANGED,
    "yarn.lock":
      '# yarn lockfile v1\n\ncypress@^9.0.0:\n  version "9.0.0"\n\ncypress@*, cypress@^13.0.0:\n  version "13.6.2"\n',
  }],
  ["a minified package-lock.json 1", {
    "package.json": RANGED,
    "package-lock.json": JSON.stringify({
      lockfileVersion: 1,
      dependencies: {
        a: { requires: { cypress: "^9.0.0" }, dependencies: { cypress: { version: "9.0.0" } } },
        cypress: { version: "13.6.2" },
      },
    }),
  }],
  ["a Yarn 1 entry that starts with an alias", {
    "package.json": RANGED,
    "yarn.lock": '# yarn lockfile v1\n\n"a@npm:cypress@^13.0.0", cypress@^13.0.0:\n  version "13.6.2"\n',
  }],
  ["a Yarn Berry entry that starts with an alias", {
    "package.json": RANGED,
    "yarn.lock": '__metadata:\n  version: 8\n\n"a@npm:cypress@^13.0.0, cypress@npm:^13.0.0":\n  version: 13.6.2\n',
  }],
  ["Yarn Berry", {
    "package.json": RANGED,
    "yarn.lock": '__metadata:\n  version: 8\n\n"cypress@npm:^13.0.0":\n  version: 13.6.2\n',
  }],
  ["a locked pnpm catalog", {
    "package.json": node("cypress@catalog:"),
    "pnpm-workspace.yaml": "catalog:\n  cypress: ^13.0.0\n",
    "pnpm-lock.yaml":
      "lockfileVersion: '9.0'\n\nimporters:\n\n  .:\n    devDependencies:\n      cypress:\n        specifier: 'catalog:'\n        version: 13.6.2(a@1.0.0)\n",
  }],
  ["a named pnpm catalog", {
    "package.json": {},
    "e2e/package.json": node("cypress@catalog:ui"),
    "pnpm-workspace.yaml": "packages: [e2e]\ncatalogs:\n  ui:\n    cypress: ^13.6.2\n",
  }],
  ["bun.lock", {
    "package.json": RANGED,
    "bun.lock":
      '{\n  "lockfileVersion": 1,\n  "packages": {\n    "cypress": ["cypress@13.6.2", "", {}, "sha512-A"],\n  }\n}\n',
  }],
  ["deno.lock", {
    "deno.json": { imports: { cypress: "npm:cypress@^13.0.0" } },
    "deno.lock": { version: "5", specifiers: { "npm:cypress@13": "13.6.2" } },
  }],
  ["uv.lock", { "pyproject.toml": PYPROJECT, "uv.lock": TOML_LOCK }],
  ["poetry.lock", {
    "pyproject.toml": '[tool.poetry.group.test.dependencies]\nselenium = "^13"\n',
    "poetry.lock": TOML_LOCK,
  }],
  ["pdm.lock", { "pyproject.toml": PYPROJECT, "pdm.lock": TOML_LOCK }],
  ["Pipfile.lock", {
    "Pipfile": '[dev-packages]\nselenium = "*"\n',
    "Pipfile.lock": { default: {}, develop: { selenium: { version: "==13.6.2" } } },
  }],
  ["UTF-16 requirements", { "requirements.txt": Buffer.from("\ufeffSelenium==13.6.2\r\n", "utf16le") }],
  ["a requirements folder", { "requirements/e2e.txt": "selenium~=13.6.2\n", "a.py": "" }],
  ["a parent's dependencyManagement", {
    "pom.xml": pom(
      `<modules><module>ui</module></modules><properties><v>13.6.2</v></properties><dependencyManagement>${
        dependencies(`${SELENIUM}<version>\${v}</version>`)
      }</dependencyManagement>`,
    ),
    "ui/pom.xml": pom(
      `<parent><groupId>g</groupId><artifactId>a</artifactId><version>1</version></parent>${dependencies(SELENIUM)}`,
      "ui",
    ),
  }],
  ["a POM with an entry commented out", {
    "pom.xml": pom(
      `<!-- ${dependencies(`${SELENIUM}<version>3.0.0</version>`)} -->${
        dependencies(`${SELENIUM}<version>13.6.2</version>`)
      }`,
    ),
  }],
  ["gradle.properties", {
    "gradle.properties": "seleniumVersion=13.6.2\n",
    "build.gradle":
      "dependencies {\n  testImplementation group: 'org.seleniumhq.selenium', name: 'selenium-java', version: seleniumVersion\n}\n",
  }],
  ["a Version element", {
    "A.csproj": project('<PackageReference Include="selenium.webdriver"><Version>13.6.2</Version></PackageReference>'),
  }],
  ["Directory.Packages.props", {
    "Directory.Packages.props": project('<PackageVersion Include="Selenium.WebDriver" Version="13.6.2" />'),
    "a/A.csproj": project('<PackageReference Include="Selenium.WebDriver" />'),
  }],
  ["packages.config", {
    "A.csproj": project(""),
    "packages.config": '<packages><package id="Selenium.WebDriver" version="13.6.2" /></packages>',
  }],
  ["a project with a copy in bin", {
    "A.csproj": csproj("Selenium.WebDriver@13.6.2"),
    "bin/Debug/B.csproj": csproj("Appium.WebDriver@1.0.0"),
  }],
])("the version is read from %s", async (_, files) => {
  expect((await gavel(files)).version).toBe("13.6.2");
});
