# Elixir with Mix and ExUnit, from Debian, unless it is installed already. Sourced by .ci/run.
command -v mix >/dev/null || install_from_debian elixir
