# Make a tarball of the three binaries, in dist/
dist:
    cargo build --release --locked --workspace {{ binaries }}
    @deploy/dist.sh {{ quote(target / "release") }}

# Write docs/settings.md from the settings' definitions
settings:
    WRITE_SETTINGS_PAGE=1 cargo test --workspace --test settings_page

# Have cargo-deny check the dependencies' licences, bans and sources; it is installed if it is missing
check-dependencies:
    #!/usr/bin/env bash
    set -euo pipefail
    tools=$PWD/.dev/cargo-deny
    PATH=$PATH:$tools/bin
    # Cargo needs minutes to build it, so conda-forge's build comes first.
    command -v cargo-deny >/dev/null ||
        micromamba create --quiet --yes --prefix "$tools" --channel conda-forge 'cargo-deny>=0.19' 2>/dev/null ||
        cargo install --locked --debug --root "$tools" cargo-deny
    cargo-deny --locked check licenses bans sources

# Run the tests on the newest PostgreSQL and Redis of conda-forge, which micromamba installs for this run
test-newest *args:
    #!/usr/bin/env bash
    set -euo pipefail
    command -v micromamba >/dev/null || { echo "This needs micromamba, to install the servers" >&2; exit 1; }
    # Not in the checkout, since root runs PostgreSQL as nobody.
    scratch=$(mktemp -d) && trap 'rm -rf "$scratch"' EXIT && chmod 755 "$scratch"
    micromamba create --quiet --yes --prefix "$scratch/servers" --channel conda-forge postgresql redis-server
    export POSTGRES_SERVER=$scratch/servers/bin/postgres REDIS_SERVER=$scratch/servers/bin/redis-server
    "$POSTGRES_SERVER" --version && "$REDIS_SERVER" --version
    {{ quote(just_executable()) }} test "$@"

# Have promtool check the alert rules, and run their test
check-alerts:
    promtool check config deploy/prometheus/prometheus.yaml
    promtool test rules deploy/prometheus/alerts.test.yaml

# Dry-run the manifests on a private kube-apiserver, which micromamba installs if it is missing
check-kubernetes:
    #!/usr/bin/env bash
    set -euo pipefail
    tools=$PWD/.dev/kubernetes
    PATH=$tools/bin:$PATH
    if ! type -P etcd kube-apiserver kubectl >/dev/null; then
        command -v micromamba >/dev/null || { echo "This needs etcd, kube-apiserver and kubectl, or micromamba to install them" >&2; exit 1; }
        micromamba create --quiet --yes --prefix "$tools" --channel conda-forge etcd 'kubernetes-server>=1.33' kubernetes-client
    fi
    deploy/kubernetes/check.sh

# Lint the Dockerfile, compose files and workflows, with hadolint, docker compose, caddy and actionlint
check-containers:
    #!/usr/bin/env bash
    set -euo pipefail
    hadolint Dockerfile
    actionlint
    export DOMAIN=baton.example.com
    caddy adapt --config deploy/compose/Caddyfile >/dev/null
    copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT
    cp deploy/compose/*.yaml "$copy" && cp deploy/compose/settings.example.env "$copy/settings.env"
    deploy/secrets.sh >"$copy/.env"
    docker compose --file "$copy/compose.yaml" config --quiet
    docker compose --file "$copy/compose.yaml" --file "$copy/work.yaml" config --quiet
