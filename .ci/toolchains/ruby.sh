# Ruby with Bundler, Rake, RSpec and Minitest, from Debian. Sourced by .ci/run.
ruby_packages=(ruby ruby-bundler rake ruby-rspec ruby-minitest)
if ! dpkg --status "${ruby_packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq --yes --no-install-recommends \
    "${ruby_packages[@]}" >/dev/null
fi
