# Drive the console in Chromium, or run the tests whose name has a word: just test-browser webhook
test-browser *args:
    cargo test --workspace --test cli --test browser -- "$@"

# Check the console's script, its stylesheet and its browser tests
lint-console:
    npx --yes --package typescript@5.9.3 tsc --noEmit --allowJs --checkJs --strict --target es2023 --moduleDetection force --lib es2023,dom,dom.iterable crates/console/assets/console.js
    cd crates/console && npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
    cargo clippy --workspace --test browser --locked -- -D warnings
