# A C compiler, the four build systems and clang-format, from Debian. Sourced by .ci/run.
install_from_debian gcc libc6-dev make cmake meson ninja-build autoconf automake clang-format
