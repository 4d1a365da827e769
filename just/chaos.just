# Load Baton, break it, and check its promises: just chaos --help
chaos *args:
    cargo build --release --workspace {{ binaries }} --bin baton-chaos
    @NATS_SERVER=$(deploy/cluster-nats.sh) && export NATS_SERVER && exec {{ quote(target / "release" / "baton-chaos") }} "$@"
