#!/usr/bin/env bash
# Packs the three binaries in a folder into dist/, with the manual and what it takes to deploy them.
set -euo pipefail
built=$(cd "${1:?usage: deploy/dist.sh FOLDER}" && pwd)
cd "$(dirname "$0")/.."

version=$("$built/scheduler" --version)
name=baton-${version#* }-$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p dist "$stage/$name/bin"
install -s "$built"/{webhook-gateway,worker,scheduler} "$stage/$name/bin"
# Only what Git tracks, so that no stray secret is packed.
git ls-files -z -- README.md CHANGELOG.md 'LICENSE-*' docs deploy/{compose/Caddyfile,kubernetes,prometheus,secrets.sh} |
    tar --null -T - -cf - | tar -C "$stage/$name" -xf -
tar -C "$stage" -czf "dist/$name.tar.gz" "$name"
(cd dist && shasum -a 256 "$name.tar.gz" >"$name.tar.gz.sha256")
echo "dist/$name.tar.gz"
