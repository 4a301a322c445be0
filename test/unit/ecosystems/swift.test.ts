import { describe, expect, test } from "bun:test";
import { commandForTest, unitIn, workflowRunning } from "../../support/ecosystem-trees.ts";
import { commandFor, detectIn } from "../../support/trees.ts";

const XCTEST = "import XCTest\nfinal class CartTests: XCTestCase {\n  func testTotal() {}\n}\n";
const IPHONE = "-destination 'platform=iOS Simulator,name=iPhone 17'";

const swiftPackage = (settings = "", source = "", folder = "") => ({
  [`${folder}Package.swift`]: `// swift-tools-version:5.9\nlet package = Package(name: "Shop", ${settings}
    targets: [.target(name: "Shop"), .testTarget(name: "ShopTests")])`,
  [`${folder}Sources/Shop/Cart.swift`]: source,
  [`${folder}Tests/ShopTests/CartTests.swift`]: XCTEST,
});
const target = (name, type) =>
  `{\n\t\t\tisa = PBXNativeTarget;\n\t\t\tname = ${name};\n\t\t\tproductType = "com.apple.product-type.${type}";\n};\n`;
const application = (sdk = "iphoneos", tests = target("ShopTests", "bundle.unit-test")) => ({
  "Shop.xcodeproj/project.pbxproj": `${target("Shop", "application")}${tests}SDKROOT = ${sdk};\nSWIFT_VERSION = 5.0;\n`,
  "Shop/App.swift": "",
  "ShopTests/CartTests.swift": XCTEST,
});
const scheme = (bundle, name, action) => ({
  [`${bundle}/xcshareddata/xcschemes/${name}.xcscheme`]: `<Scheme><TestAction>${action}</TestAction></Scheme>`,
});
const testable = (skipped = "NO") =>
  `<Testables><TestableReference skipped="${skipped}"><BuildableReference BlueprintName="ShopTests"/></TestableReference></Testables>`;

describe("a package", () => {
  test("has its dependencies", async () => {
    const { dependencies } = await unitIn(swiftPackage(`dependencies: [
      .package(url: "https://example.test/a/money.git", from: "1.2.0"),
      // .package(url: "https://example.test/a/old", from: "1.0.0"),
      .package(url: "https://example.test/a/log", .upToNextMinor(from: "0.3.0")),
      .package(path: "../Near")],`));
    expect(dependencies.map(({ name, range, internal }) => [name, range, internal]))
      .toEqual([["money", "1.2.0", false], ["log", "0.3.0", false], ["Near", null, true]]);
  });

  const IOS = "platforms: [.iOS(.v17)],";
  const TWO_PRODUCTS = 'products: [.library(name: "A"), .library(name: "B")],';
  // deno-fmt-ignore
  test.each([
    ["for any platform", swiftPackage(), "swift test"],
    ["that guards UIKit", swiftPackage(IOS, "#if canImport(UIKit)\nimport UIKit\n#endif\n"), "swift test"],
    ["that imports UIKit", swiftPackage(IOS, "import UIKit\n"), `xcodebuild test -scheme Shop ${IPHONE}`],
    ["with two products", swiftPackage(IOS + TWO_PRODUCTS, "import UIKit\n"), `xcodebuild test -scheme Shop-Package ${IPHONE}`],
    ["that shares a scheme", { ...swiftPackage(IOS, "import UIKit\n"), ...scheme(".swiftpm/xcode", "Checks", testable()) }, `xcodebuild test -scheme Checks ${IPHONE}`],
    ["with no test target", { "Package.swift": 'Package(name: "Shop")', "Sources/a.swift": "" }, null],
    ["beside a framework's project", { ...swiftPackage(), "Shop.xcodeproj/project.pbxproj": `${target("Shop", "framework")}SWIFT_VERSION = 5;` }, "swift test"],
  ])("%s", async (_, files, wanted) => {
    expect(await detectIn(files)).toMatchObject({ package_manager: "swiftpm", test_cmd: wanted });
  });

  test("runs a file by its suites", async () => {
    expect(await commandFor(swiftPackage(), "Tests/ShopTests/CartTests.swift")).toBe("swift test --filter CartTests");
    expect(await commandFor(swiftPackage(), "Sources/Shop/Cart.swift")).toBeNull();
  });

  test.each([
    [".swiftlint.yml", "swiftlint lint", null],
    [".swiftformat", "swiftformat --lint .", "swiftformat ."],
    [".swift-format", "swift format lint --strict --recursive .", "swift format --in-place --recursive ."],
  ])("with %s", async (file, lint_cmd, format_cmd) => {
    expect(await detectIn({ ...swiftPackage(), [file]: "" })).toMatchObject({ lint_cmd, format_cmd });
  });
});

describe("an Xcode project", () => {
  const tested = (name = "Shop", destination = IPHONE) =>
    `xcodebuild test -project Shop.xcodeproj -scheme ${name} ${destination}`;
  const shared = (name, action) => scheme("Shop.xcodeproj", name, action);
  const plan = '<TestPlans><TestPlanReference reference="container:All.xctestplan"/></TestPlans>';

  // deno-fmt-ignore
  test.each([
    ["for iOS", application(), tested()],
    ["for the Mac", application("macosx"), tested("Shop", "-destination platform=macOS")],
    ["whose CI names a simulator", { ...application(), ...workflowRunning("xcodebuild test -destination 'platform=iOS Simulator,name=iPad Air,OS=18.0'") }, tested().replace("iPhone 17", "iPad Air")],
    ["whose tests are in another scheme", { ...application(), ...shared("Shop", ""), ...shared("Checks", testable()) }, tested("Checks")],
    ["with a test plan", { ...application(), ...shared("Shop", plan), "All.xctestplan": { testTargets: [{ target: { name: "ShopTests" } }] } }, tested()],
    ["whose scheme skips its tests", { ...application(), ...shared("Shop", testable("YES")) }, null],
    ["with no tests", application("iphoneos", ""), null],
    ["whose tests are its packages'", { ...application("iphoneos", "Packages/Cart"), ...swiftPackage("", "", "Packages/Cart/") }, "cd Packages/Cart && swift test"],
  ])("%s", async (_, files, wanted) => {
    expect(await detectIn(files)).toMatchObject({ primary_stack: "swift", package_manager: "xcode", test_cmd: wanted });
  });

  test("with pods is built through the workspace that they make", async () => {
    expect(await detectIn({ ...application(), Podfile: "pod 'Money'\n", Gemfile: 'gem "cocoapods"\n' })).toMatchObject({
      primary_stack: "swift",
      package_manager: "cocoapods",
      install_cmd: "bundle install && bundle exec pod install",
      build_cmd:
        "xcodebuild build -workspace Shop.xcworkspace -scheme Shop -destination 'generic/platform=iOS Simulator'",
    });
  });

  test.each([
    [XCTEST, undefined, "ShopTests/CartTests"],
    [XCTEST, "testTotal", "ShopTests/CartTests/testTotal"],
    ["struct CartTests {\n  @Test func total() {}\n}\n", "total", "'ShopTests/CartTests/total()'"],
    [XCTEST, "testMissing", null],
  ])("selects tests by their whole path, case %#", async (text, name, wanted) => {
    const file = "ShopTests/CartTests.swift";
    expect(await commandForTest({ ...application(), [file]: text }, { files: [file], name }))
      .toBe(wanted && `${tested()} -only-testing ${wanted}`);
  });

  const generated = (more = "") => ({
    "project.yml": "name: Shop\ntargets:\n  ShopTests:\n    type: bundle.unit-test\n" +
      `  Shop:\n    type: application\n    platform: iOS\n${more}`,
    "Shop/App.swift": "",
  });

  test.each([
    [generated("    scheme:\n      testTargets: [{ name: ShopTests }]\n"), tested()],
    [
      generated("schemes:\n  All: { build: { targets: { Shop: all } }, test: { targets: [ShopTests] } }\n    "),
      tested(),
    ],
    [generated("    scheme: {}\nschemes:\n  All: { test: { targets: [ShopTests] } }\n"), tested("All")],
  ])("that XcodeGen writes is generated first, case %#", async (files, wanted) => {
    expect((await detectIn(files)).test_cmd).toBe(`xcodegen generate && ${wanted}`);
  });

  test("is not read from another tool's project.yml", async () => {
    expect(await detectIn({ "project.yml": ":project:\n  :build_root: [\n", "a.c": "" }))
      .toMatchObject({ primary_stack: "c", package_manager: null, notes: [] });
  });
});

test("an Xcode project needs the newest Swift that any of its targets is set to", async () => {
  const project = `${target("Shop", "application")}SWIFT_VERSION = 3.0;\nSWIFT_VERSION = 5.0;\n`;
  const report = await detectIn({ "Shop.xcodeproj/project.pbxproj": project, "Shop/App.swift": "" });
  expect(report.runtimes.swift).toBe(">=5.0");
});
