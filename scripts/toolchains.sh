# shellcheck shell=bash
# Finds the compilers and emulators that the other scripts need, and otherwise sets them up under
# target/tools. Source it from the repository's root. It changes nothing outside target/.

tools=$PWD/target/tools
mkdir -p "$tools"

fail() {
    echo "error: $*" >&2
    exit 1
}

# conda_package PREFIX SPEC: installs a conda-forge package once.
conda_package() {
    [ -e "$1/.complete" ] && return
    command -v micromamba >/dev/null || fail "$2 is needed: add it with rustup, or install micromamba"
    rm -rf "$1"
    micromamba create --yes --quiet --root-prefix "$tools/conda" --prefix "$1" --channel conda-forge "$2" >&2
    touch "$1/.complete"
}

# cross TARGET COMMAND ARGUMENT...: runs a cargo command for a bare-metal target.
cross() {
    local target=$1 command=$2 flags=${RUSTFLAGS:-}
    shift 2
    if ! compgen -G "$(rustc --print sysroot)/lib/rustlib/$target/lib/libcore-*.rlib" >/dev/null; then
        local sysroot
        sysroot=$tools/sysroot-$(rustc --version | cut -d ' ' -f 2)
        build_core "$sysroot" "$target"
        flags+=" --sysroot=$sysroot"
    fi
    RUSTFLAGS=$flags cargo "$command" --target "$target" "$@"
}

# build_core SYSROOT TARGET: compiles `core` from source. It leaves out `alloc`, so whatever builds
# on this sysroot provably allocates nothing.
build_core() {
    local sysroot=$1 target=$2 installed host crate=$tools/empty
    local libraries=$sysroot/lib/rustlib/$target/lib
    [ -e "$libraries/.complete" ] && return
    echo "Compiling core for $target" >&2
    installed=$(rustc --print sysroot)
    host=$(rustc -vV | sed -n 's/^host: //p')
    if [ -d "$installed/lib/rustlib/src" ]; then
        mkdir -p "$sysroot/lib/rustlib"
        ln -sfn "$installed/lib/rustlib/src" "$sysroot/lib/rustlib/src"
    else
        conda_package "$sysroot" "rust-src=${sysroot##*sysroot-}"
    fi
    ln -sfn "$installed/lib/rustlib/$host" "$sysroot/lib/rustlib/$host"
    printf '#!/bin/sh\nexec "%s" --sysroot "%s" "$@"\n' "$installed/bin/rustc" "$sysroot" >"$sysroot/rustc"
    chmod +x "$sysroot/rustc"

    rm -rf "$crate"
    mkdir -p "$crate/src" "$libraries"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$crate/Cargo.toml"
    echo '#![no_std]' >"$crate/src/lib.rs"
    RUSTC=$sysroot/rustc RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Cembed-bitcode=yes -Cpanic=abort" \
        cargo build --quiet --release -Zbuild-std=core --target "$target" \
        --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target"
    cp "$crate/target/$target"/release/deps/lib{core,compiler_builtins}-*.{rlib,rmeta} "$libraries"
    touch "$libraries/.complete"
}

# qemu ARGUMENT...: runs qemu-system-arm, for at most five minutes.
qemu() {
    if command -v qemu-system-arm >/dev/null; then
        timeout 300 qemu-system-arm "$@"
        return
    fi
    local root=$tools/qemu triplet
    triplet=$(uname -m)-linux-gnu
    [ -e "$root/.complete" ] || unpack_qemu "$root" >&2
    LD_LIBRARY_PATH=$root/usr/lib/$triplet:$root/lib/$triplet timeout 300 "$root/usr/bin/qemu-system-arm" "$@"
}

# Unpacked and not installed, because installing can remove a newer qemu-utils.
unpack_qemu() {
    command -v apt-get >/dev/null || fail "qemu-system-arm is needed: install it"
    local apt=$tools/apt package
    local options=(-qq -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt" -o Debug::NoLocking=1)
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$1"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends qemu-system-arm
    for package in "$apt"/archives/*.deb; do
        dpkg --extract "$package" "$1"
    done
    touch "$1/.complete"
}

# with_rust VERSION COMMAND...: runs a command with that release of Rust first on the PATH.
with_rust() {
    local version=$1 prefix
    shift
    if ! prefix=$(RUSTUP_AUTO_INSTALL=0 rustup run "$version" rustc --print sysroot 2>/dev/null); then
        prefix=$tools/rust-$version
        conda_package "$prefix" "rust=$version"
    fi
    PATH=$prefix/bin:$PATH "$@"
}
