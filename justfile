set positional-arguments

import? 'just/browser.just'
import? 'just/chaos.just'
import? 'just/deploy.just'
import? 'just/fuzz.just'
import? 'just/model.just'
import? 'just/storage.just'

binaries := "--bin webhook-gateway --bin worker --bin scheduler"
target := env("CARGO_TARGET_DIR", "target")

[private]
default:
    @just --list --unsorted

# Run Baton on private servers and simulators, until Ctrl-C
[no-exit-message]
dev:
    cargo build --workspace {{ binaries }} --bin baton-dev
    @exec {{ quote(target) }}/debug/baton-dev up

# Write to `just dev` as a LINE user: just say [--as NAME] TEXT
[no-exit-message]
say *words: built
    @{{ quote(target) }}/debug/baton-dev say "$@"

# Answer as the agent in Chatwoot: just agent [--to NAME] TEXT, or just agent --resolve
[no-exit-message]
agent *words: built
    @{{ quote(target) }}/debug/baton-dev agent "$@"

[no-exit-message]
[private]
built:
    @test -x {{ quote(target) }}/debug/baton-dev || { echo 'Start `just dev` in another terminal first.' >&2; exit 1; }

# Run the tests, or those whose name has a word: just test handoff
test *args:
    cargo test --workspace --no-fail-fast "$@"

# Check formatting, lints, scripts and the gateway's dependencies
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --locked -- -D warnings
    cargo check --workspace --locked
    shellcheck .ci/run $(find deploy -name '*.sh')
    tree=$(cargo tree --locked --package webhook-gateway --edges normal --prefix none --format '{lib}') && ! echo "$tree" | grep -E 'sqlx|postgres'

# Run a benchmark from crates/bench/src/bin on release builds: just bench gateway --help
bench name="gateway" *args:
    cargo build --release --workspace {{ binaries }} --bin "$1"
    @shift; exec {{ quote(target / "release" / name) }} "$@"
