# PHP with Composer and PHPUnit, from Debian. Sourced by .ci/run.
php_packages=(php-cli composer phpunit)
if ! dpkg --status "${php_packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq --yes --no-install-recommends \
    "${php_packages[@]}" >/dev/null
fi
