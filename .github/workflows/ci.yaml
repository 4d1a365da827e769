name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      # Work's tests make user namespaces, and something has to reap the processes that they kill.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - uses: taiki-e/install-action@v2
        with:
          tool: just,cargo-deny
      - uses: Swatinem/rust-cache@v2
      - name: Let ordinary users make user namespaces
        run: echo 0 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns
      - run: .ci/run

  kubernetes:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: check
          create-args: --channel conda-forge etcd kubernetes-server kubernetes-client
      - run: micromamba run --name check deploy/kubernetes/check.sh

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: hadolint/hadolint-action@v3.1.0
      - uses: docker/setup-buildx-action@v3
      - uses: docker/build-push-action@v6
        with:
          tags: baton
          load: true
          cache-from: type=gha
          cache-to: type=gha,mode=max
      - name: Start the compose file, which waits until each binary is ready
        working-directory: deploy/compose
        run: |
          (../secrets.sh && echo BATON_IMAGE=baton) >.env
          ./up.sh baton.localhost >/dev/null
          curl --fail --insecure --retry 10 --retry-all-errors --output /dev/null https://baton.localhost/api/openapi.json
      - if: failure()
        working-directory: deploy/compose
        run: docker compose logs
