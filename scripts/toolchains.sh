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

# link_source SYSROOT: makes SYSROOT/rustc, a compiler that has the standard library's source.
link_source() {
    local sysroot=$1 installed host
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
}

# build_core SYSROOT TARGET: compiles `core` from source. It leaves out `alloc`, so whatever builds
# on this sysroot provably allocates nothing.
build_core() {
    local sysroot=$1 target=$2 crate=$tools/empty
    local libraries=$sysroot/lib/rustlib/$target/lib
    [ -e "$libraries/.complete" ] && return
    echo "Compiling core for $target" >&2
    link_source "$sysroot"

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
    unpack "$root" install --yes --download-only --no-install-recommends qemu-system-arm
    LD_LIBRARY_PATH=$root/usr/lib/$triplet:$root/lib/$triplet timeout 300 "$root/usr/bin/qemu-system-arm" "$@"
}

# unpack ROOT ARGUMENT...: unpacks, once, the Debian packages that apt-get fetches with those arguments.
# They are not installed, because installing QEMU can remove a newer qemu-utils.
unpack() {
    local root=$1 apt=$tools/apt package
    shift
    [ -e "$root/.complete" ] && return
    command -v apt-get >/dev/null || fail "apt-get is needed, for: $*"
    local options=(-qq -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt" -o Debug::NoLocking=1)
    rm -rf "$apt/archives"
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$root"
    apt-get "${options[@]}" update >&2
    (cd "$apt/archives" && apt-get "${options[@]}" "$@" >&2)
    for package in "$apt"/archives/*.deb; do
        dpkg --extract "$package" "$root"
    done
    touch "$root/.complete"
}

# for_windows COMMAND ARGUMENT...: runs a cargo command that links nothing, for Windows.
for_windows() {
    local target=x86_64-pc-windows-msvc command=$1 flags=${RUSTFLAGS:-} version
    shift
    if ! compgen -G "$(rustc --print sysroot)/lib/rustlib/$target/lib/libstd-*.rlib" >/dev/null; then
        version=$(rustc --version | cut -d ' ' -f 2)
        conda_package "$tools/windows-$version" "rust-std-$target=$version"
        flags+=" --sysroot=$tools/windows-$version"
    fi
    RUSTFLAGS=$flags cargo "$command" --target $target "$@"
}

# for_aarch64 COMMAND ARGUMENT...: runs a cargo command for aarch64 Linux, with `std` compiled from
# source. What `run` builds, it runs under QEMU, for at most five minutes.
for_aarch64() {
    local command=$1 root=$tools/aarch64 sysroot
    local system=$root/usr/aarch64-linux-gnu
    shift
    unpack "$root" download qemu-user-static {libc6,libc6-dev,libgcc-s1,libgcc-12-dev}-arm64-cross
    sysroot=$tools/sysroot-$(rustc --version | cut -d ' ' -f 2)
    link_source "$sysroot"
    local link=(--sysroot="$root" -L"$system/lib" -L"$root/usr/lib/gcc-cross/aarch64-linux-gnu/12"
        --dynamic-linker=/lib/ld-linux-aarch64.so.1 "$system"/lib/{Scrt1,crti,crtn}.o)
    RUSTC=$sysroot/rustc RUSTC_BOOTSTRAP=1 \
        RUSTFLAGS="-Clinker=rust-lld -Clinker-flavor=ld.lld ${link[*]/#/-Clink-arg=}" \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="timeout 300 $root/usr/bin/qemu-aarch64-static -L $system" \
        cargo "$command" -Zbuild-std --target aarch64-unknown-linux-gnu "$@"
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
