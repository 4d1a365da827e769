#!/usr/bin/env bash
# Starts Baton on this machine, with HTTPS, and prints a link that signs its admin in:
#
#   deploy/compose/up.sh baton.example.com
#
# The domain must point here, and ports 80 and 443 must be open. Run it again, with no domain, to upgrade or to apply
# a change of settings. It never replaces a secret.
set -euo pipefail
cd "$(dirname "$0")"

main() {
    if [[ ${1:-} == -* ]] || { (($# == 0)) && [[ ! -e .env ]]; }; then
        fail "Usage: $0 DOMAIN"
    fi
    docker compose version >/dev/null 2>&1 || fail "This needs Docker, with its compose plugin."
    if (($#)); then configure "$1"; fi
    [[ -e settings.env ]] || (umask 077 && cp settings.example.env settings.env)

    build
    docker compose up --detach --remove-orphans
    if [[ -z $(setting ADMIN) ]]; then
        scheduler user add admin --admin
        printf '\nADMIN=admin\n' >>.env
    else
        echo "For a new sign-in link: cd $PWD && docker compose exec scheduler scheduler user link $(setting ADMIN)"
    fi
    echo
    echo "Baton is at https://$(setting DOMAIN), once Caddy has its certificate (docker compose logs caddy)."
    echo "Keep a copy of $PWD/.env: without its ENCRYPTION_KEY, no backup can be read."
}

configure() {
    local domain secrets
    domain=$(echo "$1" | tr '[:upper:]' '[:lower:]' | sed -E 's#^ *(https?://)?##; s#[./ ]*$##')
    [[ $domain =~ ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$ ]] ||
        fail "$1 is not a domain like baton.example.com. LINE needs a public name, on port 443."

    if [[ -e .env ]]; then
        secrets=$(grep -v '^DOMAIN=' .env)
    elif docker volume inspect baton_postgres >/dev/null 2>&1; then
        fail "Baton's data is on this machine, but $PWD/.env is missing. Put it back: new secrets would not open that data."
    else
        secrets=$(../secrets.sh)
    fi
    (umask 077 && printf 'DOMAIN=%s\n%s\n' "$domain" "$secrets" >.env.new && mv .env.new .env)
}

# BATON_IMAGE in .env names a published image to use instead.
build() {
    [[ -z $(setting BATON_IMAGE) ]] || return 0
    docker build --tag baton ../..
    if [[ $(setting COMPOSE_FILE) == *work.yaml* ]]; then docker build --tag baton-work --target work ../..; fi
}

scheduler() {
    docker compose run --rm --no-deps --no-TTY scheduler scheduler "$@"
}

setting() {
    sed -n "s/^$1=//p" .env | tr -d '\r'
}

fail() {
    echo "$1" >&2
    exit 1
}

main "$@"
