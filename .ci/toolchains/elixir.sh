# Elixir with Mix and ExUnit, from Debian, unless it is installed already. Sourced by .ci/run.
if ! command -v mix >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq --yes --no-install-recommends \
    elixir >/dev/null
fi
