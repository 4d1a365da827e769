# Have the binaries write the fixture of a stored format, once it is known to open
fixture version="1":
    WRITE_FORMAT="$1" cargo test --workspace --test cli --test years what_this_release_stores
