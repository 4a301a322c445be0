// One line for each ecosystem.
export { bazel } from "./bazel/mod.ts";
export { autotools, cmake, make, meson } from "./c/mod.ts";
export { clojure } from "./clojure/mod.ts";
export { dart } from "./dart/mod.ts";
export { dotnet } from "./dotnet/mod.ts";
export { elixir } from "./elixir/mod.ts";
export { go } from "./go/mod.ts";
export { jvm } from "./jvm/mod.ts";
export { mill, sbt } from "./jvm/scala/mod.ts";
export { node } from "./node/mod.ts";
export { none } from "./none.ts";
export { php } from "./php/mod.ts";
export { python } from "./python/mod.ts";
export { ruby } from "./ruby/mod.ts";
export { rust } from "./rust/mod.ts";
export { swift } from "./swift/mod.ts";
export { zig } from "./zig.ts";
