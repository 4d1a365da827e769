#!/usr/bin/env bash
# Prints the path of a NATS server that is fit for a cluster. Debian 12's is not, so there it unpacks Debian 13's.
set -euo pipefail
cd "$(dirname "$0")/.."

installed=$(PATH=$PATH:/usr/sbin command -v nats-server)
if [[ -n ${NATS_SERVER:-} || $("$installed" --version) != *v2.9.* ]]; then
    echo "${NATS_SERVER:-$installed}"
    exit
fi

home=$PWD/.dev/nats
if [[ ! -x $home/usr/sbin/nats-server ]]; then
    mkdir -p "$home/lists/partial"
    # shellcheck disable=SC2016 # apt fills it in.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$home/sources.list"
    private=(-qq -o Dir::Etc::SourceList="$home/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$home/lists" -o Dir::Cache="$home")
    (cd "$home" && apt-get "${private[@]}" update && apt-get "${private[@]}" download nats-server && dpkg-deb --extract ./*.deb .) >&2
fi
echo "$home/usr/sbin/nats-server"
