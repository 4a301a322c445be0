import { expect, test } from "bun:test";
import { redactSecrets } from "../../../detectors/core/redact.ts";
import { hasOnlyPlainArguments, isPlainVariable, isPlainVersion } from "../../../detectors/core/secrets.ts";
import { parseShell } from "../../../detectors/formats/shell.ts";

function isPlain(line) {
  const [{ env, argv }] = parseShell(line, ".");
  return hasOnlyPlainArguments(argv) && Object.entries(env).every(([name, value]) => isPlainVariable(name, value));
}

test.each(["lts/iron", "temurin-21.0.2+13", "0.14.0-dev+3bf89f55c", "nightly-2025-01-02", ">=20240101", "^20 || ^22"])(
  "%s is a version that may be printed",
  (version) => expect(isPlainVersion(version)).toBe(true),
);

test.each([
  "NODE_ENV=test TZ=America/Sao_Paulo CI=1 LANG=en_US.UTF-8 DEBUG='app:*' SKIP_AUTH=true jest",
  "NODE_OPTIONS='--experimental-vm-modules --max-old-space-size=4096 --import tsx' jest",
  "DJANGO_SETTINGS_MODULE=shop.settings_ci PYTHONPATH=src:lib python -m pytest -m 'not slow' -k cart -p no:warnings",
  "DATABASE_URL=postgres://localhost:5432/shop_test CONF=~/.conf bundle exec rspec spec/models/cart_spec.rb:12",
  "RUSTFLAGS='-D warnings' cargo test -p shop-core --features pg,s3 --all-features cart::",
  "GOFLAGS=-mod=mod go test -race -count=1 -tags integration,sqlite_fts5 -run '^TestCart$' ./...",
  "./mvnw -B -pl core -Pci '-Dtest=CartTest,CartTest$*' test",
  "dotnet test Shop.sln --filter 'FullyQualifiedName~Shop.Cart&Category!=Slow' -f net10.0",
  "xcodebuild test -scheme Shop -destination 'platform=iOS Simulator,OS=latest,name=iPhone 17'",
  "cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug -DSHOP_TESTS=ON",
  "pnpm --filter @shop/web exec vitest run 'src/[id]/a9F3k2Zq81x.test.tsx' -t '<name>'",
  "npx jest --passWithNoTests test/sk-learn-pipeline-service.test.js",
  "npx c8 mocha -r ts-node/register --reporter dot 'test/**/*.ts'",
  "uv run --frozen flake8 shop",
  "vue-cli-service test:unit",
])("plain: %s", (line) => expect(isPlain(line)).toBe(true));

test.each([
  "CONN='Server=db;Password=x1' jest",
  "CONN='Server=db;Uid=sa;Word=x1' jest",
  "DB='root:x1@tcp(db)/a' jest",
  "DB_NAME='root:x1@tcp(db)/a' jest",
  "URL=postgres://me:a/b@db/shop jest",
  "URL=postgres://localhost/shop?word=x1 jest",
  "AUTHORIZATION='Basic x1' jest",
  "DBPASS=test jest",
  "DB_PW=1234 jest",
  "stripeKey=x1 jest",
  "ANYTHING=swordfish jest",
  "CODE=84629175 jest",
  "BLOB=wJalrXUtnFEMI/K7MDENG/bPxRfiCYzq81Lm jest",
  "NODE_ENV=a8F3k2Zq81xPw0 jest",
  "NODE_OPTIONS='--require ./a.js --login=x1' jest",
  "HOOK=https://hooks.example.test/services/alpha/beta jest",
  "cypress run --env user=a,password=x1",
  "cypress run --env login=swordfish",
  "pnpm exec cypress run --record -k x1",
  "npx -y cypress run -k x1",
  'eslint --config \'{"login":"x1"}\'',
  "pytest --login swordfish",
  'jest --globals \'{"login":"x1"}\'',
  "mysql -pswordfish",
  "sh -c 'mysql -p swordfish'",
  "curl -u me:swordfish localhost",
  "curl -H 'X-Login: swordfish' localhost",
  "mvn test -Ddb.login=swordfish",
  "make test LOGIN=swordfish",
  "node test.js hunter2",
  "node test.js 'root:x1@tcp(db)/a'",
  "node test.js me:swordfish",
])("kept back: %s", (line) => expect(isPlain(line)).toBe(false));

test("a message hides credentials, and keeps a file name that begins like a token", () => {
  expect(redactSecrets("git+https://me:a/b@example.test/a DB_PW=abc TZ=UTC")).toBe(
    "git+https://***@example.test/a DB_PW=*** TZ=UTC",
  );
  expect(redactSecrets(`sk-proj-${"aB3".repeat(9)}`)).toBe("***");
  expect(redactSecrets("sk-learn-pipeline-service.test.js")).toBe("sk-learn-pipeline-service.test.js");
});
