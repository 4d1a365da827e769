#!/usr/bin/env bash
# Prints new secrets as NAME=value lines, for the servers that the compose file and the Kubernetes trial bring along.
set -euo pipefail

hex() { od -An -v -N"$1" -tx1 /dev/urandom | tr -d ' \n'; }

# NATS would read a password that starts with a digit as a number.
redis=r$(hex 24) nats=n$(hex 24) postgres=p$(hex 24) key=$(hex 32)

cat <<END
ENCRYPTION_KEY=$key
REDIS_PASSWORD=$redis
REDIS_URL=redis://:$redis@redis:6379
NATS_PASSWORD=$nats
NATS_URL=nats://baton:$nats@nats:4222
POSTGRES_PASSWORD=$postgres
DATABASE_URL=postgres://baton:$postgres@postgres:5432/baton
END
