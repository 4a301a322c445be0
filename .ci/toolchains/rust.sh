# Cargo and nextest, from conda-forge, unless they are installed already. Sourced by .ci/run.
rust_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/rust"
nextest_prefix="${STACKPRINT_TOOLCHAINS:-$HOME/.cache/stackprint-toolchains}/nextest"
# Without a default toolchain, rustup's cargo is on PATH but does not run.
if ! cargo --version >/dev/null 2>&1; then
  [ -x "$rust_prefix/bin/cargo" ] || micromamba create --quiet --yes --prefix "$rust_prefix" --channel conda-forge rust
  export PATH="$rust_prefix/bin:$PATH"
fi
export PATH="$PATH:$nextest_prefix/bin"
command -v cargo-nextest >/dev/null ||
  micromamba create --quiet --yes --prefix "$nextest_prefix" --channel conda-forge cargo-nextest
