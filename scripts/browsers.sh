# shellcheck shell=bash disable=SC2154 # toolchains.sh sets `tools`.
# Finds or sets up Node.js, the browsers and their drivers. Source it after toolchains.sh.

find_node() {
    command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 20))' && return
    command -v micromamba >/dev/null || fail "Node.js 20 or later is needed, with npm"
    conda_package "$tools/node" nodejs=22
    PATH=$tools/node/bin:$PATH
}

# Installed, not unpacked under target/, since browsers need the system's fonts and sandbox helper.
install_browser() {
    command -v apt-get >/dev/null || fail "$1 is needed: put it on the PATH, or name it in CHROMIUM or FIREFOX"
    echo "Installing $1 with apt-get" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update >&2
    "${apt[@]}" install --yes --no-install-recommends "$@" fonts-dejavu-core >&2
}

find_chromium() { command -v "${CHROMIUM:-chromium}" || command -v chromium-browser; }
find_firefox() { command -v "${FIREFOX:-firefox-esr}" || command -v firefox; }
set_up_chromium() { find_chromium >/dev/null || install_browser chromium chromium-sandbox; }

# Puts the drivers on NODE_PATH. Playwright drives only its own build of Firefox, so Puppeteer drives that one.
set_up_drivers() {
    local packages=(playwright-core@1.64.1 puppeteer-core@24.43.1 axe-core@4.14.1) drivers
    drivers=$tools/drivers-$(cksum <<<"${packages[*]}" | cut -d ' ' -f 1)
    if [ ! -e "$drivers/.complete" ]; then
        mkdir -p "$drivers"
        npm install --prefix "$drivers" --no-audit --no-fund --ignore-scripts "${packages[@]}" >&2
        touch "$drivers/.complete"
    fi
    export NODE_PATH=$drivers/node_modules
}
