# Fuzz the parsers and then the API
fuzz seed="1" inputs="20000" requests="50": (fuzz-parsers seed inputs) (fuzz-api seed requests)

# Try each property of the parsers on many inputs, from a seed on
fuzz-parsers seed="1" cases="20000":
    FUZZ_SEED={{ quote(seed) }} FUZZ_CASES={{ quote(cases) }} cargo test --workspace --test parsers

# Send each route generated requests, on a private stack that has no network but loopback; needs Linux and Python
fuzz-api seed="1" cases="50":
    test -x .dev/schemathesis/bin/st || { python3 -m venv .dev/schemathesis && .dev/schemathesis/bin/pip install --quiet schemathesis==4.32.5; }
    cargo test --workspace --test cli --test input --no-run
    FUZZ_SEED={{ quote(seed) }} FUZZ_CASES={{ quote(cases) }} SCHEMATHESIS="$PWD/.dev/schemathesis/bin/st" \
        bwrap --dev-bind / / --unshare-net --die-with-parent cargo test --offline --workspace --test input -- --ignored --nocapture
