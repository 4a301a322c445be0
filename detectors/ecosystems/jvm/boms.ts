import type { Dependency } from "../../core/manifest.ts";

/**
 * Published BOMs, parents and plugins cannot be read offline. These release their artifacts, given as name prefixes,
 * under their own version. Others, such as Firebase's and Spring Cloud's, do not, so nothing is assumed of them.
 */
// deno-fmt-ignore
const LOCKSTEP: readonly { artifacts: readonly string[]; sources: readonly string[] }[] = [
  { artifacts: ["org.seleniumhq.selenium:selenium-"], sources: ["org.seleniumhq.selenium:selenium-bom", "org.seleniumhq.selenium:selenium-dependencies-bom"] },
  { artifacts: ["io.cucumber:cucumber-"], sources: ["io.cucumber:cucumber-bom"] },
  { artifacts: ["org.junit.jupiter:", "org.junit.vintage:"], sources: ["org.junit:junit-bom"] },
  { artifacts: ["org.springframework.boot:"], sources: ["org.springframework.boot:spring-boot-starter-parent", "org.springframework.boot:spring-boot-dependencies", "org.springframework.boot"] },
  { artifacts: ["org.springframework:"], sources: ["org.springframework:spring-framework-bom"] },
  { artifacts: ["io.quarkus:"], sources: ["io.quarkus.platform:quarkus-bom", "io.quarkus:quarkus-bom", "io.quarkus:quarkus-universe-bom"] },
  { artifacts: ["io.ktor:"], sources: ["io.ktor:ktor-bom", "io.ktor.plugin"] },
  { artifacts: ["io.vertx:"], sources: ["io.vertx:vertx-stack-depchain", "io.vertx:vertx-dependencies"] },
  { artifacts: ["io.qameta.allure:"], sources: ["io.qameta.allure:allure-bom"] },
  { artifacts: ["io.rest-assured:"], sources: ["io.rest-assured:rest-assured-bom"] },
  { artifacts: ["org.mockito:mockito-"], sources: ["org.mockito:mockito-bom"] },
  { artifacts: ["org.spockframework:"], sources: ["org.spockframework:spock-bom"] },
  { artifacts: ["org.testcontainers:"], sources: ["org.testcontainers:testcontainers-bom"] },
  { artifacts: ["org.jetbrains.kotlin:"], sources: ["org.jetbrains.kotlin:kotlin-bom", "org.jetbrains.kotlin.jvm", "org.jetbrains.kotlin.android", "org.jetbrains.kotlin.multiplatform"] },
];

/** Gives dependencies without a version that of a well-known BOM; `versionOf` knows the BOMs that the build uses. */
export function withBomVersions(
  dependencies: readonly Dependency[],
  versionOf: (bom: string) => string | null | undefined,
): Dependency[] {
  return dependencies.map((dependency) => {
    if (dependency.range !== null) return dependency;
    const row = LOCKSTEP.find(({ artifacts }) => artifacts.some((prefix) => dependency.name.startsWith(prefix)));
    return { ...dependency, range: row?.sources.map(versionOf).find(Boolean) ?? null };
  });
}
