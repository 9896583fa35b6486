#!/usr/bin/env bash
# install-packages.sh LIST...: installs those Debian packages in the lists that are missing.
set -euo pipefail

missing=()
for package in $(cat "$@"); do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120)
((EUID == 0)) || apt=(sudo "${apt[@]}")
echo "Installing ${missing[*]}"
"${apt[@]}" update -qq || echo "Some package lists could not be updated; trying with those at hand" >&2
"${apt[@]}" install -qq --yes --no-install-recommends "${missing[@]}"
