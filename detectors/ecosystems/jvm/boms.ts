import { words } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";

/**
 * Published BOMs, parents and plugins cannot be read offline. These release their artifacts, given as name prefixes,
 * under their own version. Others, such as Firebase's and Spring Cloud's, do not, so nothing is assumed of them.
 */
// deno-fmt-ignore
const LOCKSTEP: readonly (readonly [artifacts: string, sources: string])[] = [
  ["org.seleniumhq.selenium:selenium-", "org.seleniumhq.selenium:selenium-bom org.seleniumhq.selenium:selenium-dependencies-bom"],
  ["io.cucumber:cucumber-", "io.cucumber:cucumber-bom"],
  ["org.junit.jupiter: org.junit.vintage:", "org.junit:junit-bom"],
  ["org.springframework.boot:", "org.springframework.boot:spring-boot-starter-parent org.springframework.boot:spring-boot-dependencies org.springframework.boot"],
  ["org.springframework:", "org.springframework:spring-framework-bom"],
  ["io.quarkus:", "io.quarkus.platform:quarkus-bom io.quarkus:quarkus-bom io.quarkus:quarkus-universe-bom"],
  ["io.ktor:", "io.ktor:ktor-bom io.ktor.plugin"],
  ["io.vertx:", "io.vertx:vertx-stack-depchain io.vertx:vertx-dependencies"],
  ["io.qameta.allure:", "io.qameta.allure:allure-bom"],
  ["io.rest-assured:", "io.rest-assured:rest-assured-bom"],
  ["org.mockito:mockito-", "org.mockito:mockito-bom"],
  ["org.spockframework:", "org.spockframework:spock-bom"],
  ["org.testcontainers:", "org.testcontainers:testcontainers-bom"],
  ["org.jetbrains.kotlin:", "org.jetbrains.kotlin:kotlin-bom org.jetbrains.kotlin.jvm org.jetbrains.kotlin.android org.jetbrains.kotlin.multiplatform"],
];

const ROWS = LOCKSTEP.map(([artifacts, sources]) => ({ artifacts: words(artifacts), sources: words(sources) }));

/** Gives dependencies without a version that of a well-known BOM; `versionOf` knows the BOMs that the build uses. */
export function withBomVersions(
  dependencies: readonly Dependency[],
  versionOf: (bom: string) => string | null | undefined,
): Dependency[] {
  return dependencies.map((dependency) => {
    if (dependency.range !== null) return dependency;
    const row = ROWS.find(({ artifacts }) => artifacts.some((prefix) => dependency.name.startsWith(prefix)));
    return { ...dependency, range: row?.sources.map(versionOf).find(Boolean) ?? null };
  });
}
