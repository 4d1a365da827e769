name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # What would otherwise fail only after an hour of CI.
  tag:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the workspace's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: The repository's variable IMAGE_REGISTRY has the registry's host
        env:
          REGISTRY: ${{ vars.IMAGE_REGISTRY }}
        run: test -n "$REGISTRY"

  ci:
    needs: tag
    uses: ./.github/workflows/ci.yaml

  # v1.2.3 gives the images 1.2.3 and 1.2.3-work.
  image:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        include:
          - { target: baton, suffix: "" }
          - { target: work, suffix: -work }
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-buildx-action@v3
      # GitHub's own registry needs no secret.
      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.IMAGE_REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ secrets.IMAGE_REGISTRY_TOKEN || github.token }}
      - id: names
        uses: docker/metadata-action@v5
        with:
          images: ${{ vars.IMAGE_REGISTRY }}/${{ github.repository }}
          tags: type=semver,pattern={{version}}
          flavor: suffix=${{ matrix.suffix }},onlatest=true
      - uses: docker/build-push-action@v6
        with:
          target: ${{ matrix.target }}
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}
          push: true
          cache-from: type=gha
