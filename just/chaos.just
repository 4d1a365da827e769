# Load Baton, break it, and check its promises: just chaos --help
chaos *args:
    cargo build --release --workspace {{ binaries }} --bin baton-chaos
    @exec {{ quote(target / "release" / "baton-chaos") }} "$@"
