# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# What .ci/run and scripts/release-checks share. Source it from the repository's root.

. scripts/toolchains.sh

# One folder and one profile for every crate, so that a dependency is compiled once.
export CARGO_TARGET_DIR=$PWD/target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

quiet=(--quiet --locked)
deny=(-- --deny warnings)

step() { printf '\n== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"; }

cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

# Unpacks the package in target/unpacked, and installs its command in target/installed.
install_package() {
    rm -rf target/package target/unpacked && mkdir -p target/unpacked
    # Installing builds it, so verifying would build it twice.
    cargo package "${quiet[@]}" --allow-dirty --no-verify
    # The archive's dates never change, and would let Cargo keep an earlier build.
    tar -xmzf target/package/wintable-*.crate -C target/unpacked --strip-components 1
    cargo install "${quiet[@]}" --force --path target/unpacked --root target/installed
}
