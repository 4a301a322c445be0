# busted and Luacheck, from Debian. Sourced by .ci/run.
install_from_debian lua-busted lua-check
