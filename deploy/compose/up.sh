#!/usr/bin/env bash
# Starts Baton on this machine, with HTTPS, and prints a link that signs its admin in:
#
#   deploy/compose/up.sh baton.example.com
#
# The domain must point here, and ports 80 and 443 must be open. Run it again, with no domain, to upgrade or to apply
# a change of settings. It never replaces a secret.
set -euo pipefail
cd "$(dirname "$0")"

# What comes before a variable's name in an env file.
start='^[[:blank:]]*(export[[:blank:]]+)?'

main() {
    if [[ ${1:-} == -* ]] || { (($# == 0)) && [[ ! -e .env ]]; }; then
        fail "Usage: $0 DOMAIN"
    fi
    docker compose version >/dev/null 2>&1 || fail "This needs Docker, with its compose plugin."
    check .env
    check settings.env
    if (($#)); then configure "$1"; fi
    [[ -e settings.env ]] || (umask 077 && cp settings.example.env settings.env)
    mkdir -p ca
    # Compose would prefer this shell's own DATABASE_URL, and the like, to the file's.
    for name in $(lines .env | sed -nE "s/$start([A-Z0-9_]+).*/\2/p"); do unset "$name"; done

    build
    docker compose up --detach --remove-orphans
    wait_for webhook-gateway 9080
    wait_for scheduler 9082
    wait_for worker 9081
    if [[ -z $(setting ADMIN) ]]; then
        docker compose exec -T scheduler scheduler user add admin --admin
        printf '\nADMIN=admin\n' >>.env
    else
        echo "For a new sign-in link: cd $PWD && docker compose exec scheduler scheduler user link $(setting ADMIN)"
    fi
    echo
    echo "Baton is at https://$(setting DOMAIN), once Caddy has its certificate (docker compose logs caddy)."
    echo "Keep a copy of $PWD/.env: without its ENCRYPTION_KEY, no backup can be read."
}

# Compose cuts a value short at a $, ignores a name in lower case, and quotes a bad line, secret and all.
check() {
    [[ -e $1 ]] || return 0
    local cr=$'\r' curly_quote=$'\xe2' number
    local end="[[:blank:]]*(#[^$cr]*)?\$" quoted="'[^']*'|\"[^\"\$\\]*\"" plain="[^\$'\"#[:blank:]$curly_quote][^\$$cr]*"
    number=$(lines "$1" | LC_ALL=C grep -anvE -e "^$end" \
        -e "${start}[A-Z][A-Z0-9_]*[[:blank:]]*=[[:blank:]]*(\$|($quoted|$plain)$end)" | cut -d: -f1 | head -n 1) || true
    [[ -z $number ]] ||
        fail "Line $number of $PWD/$1 could be misread. Write it as NAME='value', with the name in capitals, and save as UTF-8."
}

configure() {
    local domain secrets
    domain=$(echo "$1" | tr '[:upper:]' '[:lower:]' | sed -E 's#^ *(https?://)?##; s#[./ ]*$##')
    [[ $domain =~ ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$ ]] ||
        fail "$1 is not a domain like baton.example.com. LINE needs a public name, on port 443."

    if [[ -e .env ]]; then
        secrets=$(lines .env | sed -E "/${start}DOMAIN[[:blank:]]*=/d")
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

# Baton's image has no shell, so Caddy's asks.
wait_for() {
    docker compose exec -T caddy timeout 90 sh -c "until wget -qO- http://$1:$2/readyz; do sleep 1; done" &>/dev/null && return
    docker compose logs --tail 5 "$1" >&2
    fail "$1 did not get ready. The end of its log is above."
}

setting() {
    lines .env | sed -nE "s/$start$1[[:blank:]]*=[[:blank:]]*[\"']?([^\"'[:blank:]]*).*/\2/p" | tail -n 1
}

# Without the byte order mark and the carriage returns of Windows.
lines() {
    LC_ALL=C sed $'1s/^\xef\xbb\xbf//; s/\r$//' "$1"
}

fail() {
    echo "$1" >&2
    exit 1
}

main "$@"
