#!/usr/bin/env bash
# Installs what Baton's development needs beside Rust, then runs a recipe:
#
#   deploy/bootstrap.sh dev
#   deploy/bootstrap.sh test
#
# It knows Debian, Ubuntu and macOS with Homebrew. Elsewhere it lists what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo_bin=${CARGO_HOME:-$HOME/.cargo}/bin
PATH=$PATH:$cargo_bin:/usr/sbin

# Each line has a program, its Debian package, its Homebrew formula or "-" if Homebrew is not asked for it, and the
# recipe that needs it if only one does.
needs='
cc            build-essential  -
make          build-essential  -
redis-server  redis-server     redis
nats-server   nats-server      nats-server
postgres      postgresql       postgresql@17
bwrap         bubblewrap       -
curl          curl             curl
jq            jq               jq
openssl       openssl          openssl
shellcheck    shellcheck       shellcheck
just          just             just
promtool      prometheus       prometheus     check-alerts
chromium      chromium         -              test-browser
chromedriver  chromium-driver  -              test-browser
node          nodejs           node           lint-console
npx           npm              node           lint-console
'

main() {
    has cargo || fail "Rust is missing. Install it from https://rustup.rs, then run this again."

    local program package formula recipe programs=() packages=()
    while read -r program package formula recipe; do
        if [[ $OSTYPE == darwin* ]]; then package=$formula; fi
        if [[ -n $program && $package != - && ${recipe:-${1:-}} == "${1:-}" ]] && ! has "$program"; then
            programs+=("$program")
            packages+=("$package")
        fi
    done <<<"$needs"

    if ((${#programs[@]})); then
        echo "Missing: ${programs[*]}"
        if [[ $OSTYPE == darwin* ]]; then
            has brew || fail "Install Homebrew from https://brew.sh, then run this again."
            brew install "${packages[@]}"
        else
            has apt-get || fail "Install them with your package manager, then run this again."
            apt_install "${packages[@]}"
        fi
    fi
    # Debian 12 and Ubuntu 22.04 have no package for it.
    has just || cargo install just --locked --debug --force

    if (($#)); then exec just "$@"; fi
    echo "Everything is installed. Try: just dev"
}

has() {
    case $1 in
    redis-server) command -v "${REDIS_SERVER:-$1}" ;;
    nats-server) command -v "${NATS_SERVER:-$1}" ;;
    postgres)
        command -v "${POSTGRES_SERVER:-$1}" || compgen -G '/usr/lib/postgresql/*/bin/postgres' ||
            compgen -G '/opt/homebrew/opt/postgresql@*/bin/postgres' ||
            compgen -G '/usr/local/opt/postgresql@*/bin/postgres'
        ;;
    *) command -v "$1" ;;
    esac >/dev/null
}

apt_install() {
    local package packages=()
    if ((EUID != 0)) && ! has sudo; then
        [[ $* == just ]] || fail "There is no sudo here. Run this once as root."
        return
    fi
    as_root apt-get update -qq
    for package; do
        if [[ $package != just || $(apt-cache policy just) == *Candidate:\ [0-9]* ]]; then packages+=("$package"); fi
    done
    ((${#packages[@]})) || return 0

    echo "Installing: ${packages[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"

    # Baton starts private servers, so the system services that came with these packages are not needed.
    for package in "${packages[@]}"; do
        if [[ $package =~ ^(redis-server|nats-server|postgresql|prometheus)$ && -d /run/systemd/system ]]; then
            as_root systemctl disable --now "$package" || true
        fi
    done
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

fail() {
    echo "$1" >&2
    exit 1
}

main "$@"
