# Two images, each with all three binaries:
#
#   docker build --tag baton .                      the binaries and what they link to, and nothing else
#   docker build --tag baton-work --target work .   Debian as well, for a worker that runs Work
#
# Both trust the public CAs, and any whose certificate is mounted in /etc/baton/ca.

FROM rust:1.95-bookworm AS toolchain
WORKDIR /src

# The workspace with every crate emptied. It changes only when a manifest or the lock file does.
FROM toolchain AS skeleton
COPY . .
RUN find . -type f ! -name Cargo.toml ! -name Cargo.lock ! -name lib.rs ! -name main.rs -delete \
    && find . -type d -empty -delete \
    && find . -name lib.rs -exec truncate --size 0 {} + \
    && echo 'fn main() {}' >/tmp/main.rs && find . -name main.rs -exec cp /tmp/main.rs {} ';'

FROM toolchain AS build
COPY --from=skeleton /src .
RUN cargo build --release --locked --workspace --bin webhook-gateway --bin worker --bin scheduler
COPY . .
# Cargo goes by file times, and the real sources may be older than the empty ones.
RUN find bins crates -name '*.rs' -exec touch {} + \
    && cargo build --release --locked --workspace --bin webhook-gateway --bin worker --bin scheduler \
    && install -D --strip --target-directory /baton/usr/local/bin \
        target/release/webhook-gateway target/release/worker target/release/scheduler \
    && install --directory /baton/etc/baton/ca \
    && install --directory --owner 65532 --group 65532 /baton/var/lib/baton/work
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
RUN mkdir /system && ldd /baton/usr/local/bin/* | grep -o '/[^ ]*\.so[^ ]*' | sort -u \
    | xargs cp --dereference --parents --target-directory /system /etc/ssl/certs/ca-certificates.crt

FROM debian:bookworm-slim AS work
# What is installed here is what a task's commands can run.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git jq python3 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /baton /
ENV WORK_DIR=/var/lib/baton/work SSL_CERT_DIR=/etc/ssl/certs:/etc/baton/ca
USER 65532:65532
CMD ["worker"]

FROM scratch AS baton
COPY --from=build /system /
COPY --from=build /baton /
ENV PATH=/usr/local/bin WORK_DIR=/var/lib/baton/work SSL_CERT_DIR=/etc/ssl/certs:/etc/baton/ca
USER 65532:65532
CMD ["scheduler", "--help"]
