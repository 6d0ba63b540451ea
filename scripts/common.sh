# Shared by the scripts here and .ci/run. Source it from bash.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What a window, a software GPU, sound and gamepads need.
run_packages=(
    mesa-vulkan-drivers libvulkan1
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0 libwayland-client0
    libasound2-dev libudev-dev
)
command -v pkg-config >/dev/null || run_packages+=(pkg-config)
command -v cc >/dev/null || run_packages+=(gcc libc6-dev)

if ! command -v cargo >/dev/null; then
    echo "cargo was not found. Install Rust from https://rustup.rs, then run this again." >&2
    exit 1
fi

is_debian() {
    [[ -e /etc/debian_version ]] && command -v apt-get >/dev/null
}

# On Debian or Ubuntu, installs those of the named packages that are missing. Elsewhere it does nothing.
install_missing() {
    is_debian || return 0
    local package status missing=() as_root=()
    for package in "$@"; do
        # The dollar is dpkg-query's.
        # shellcheck disable=SC2016
        status=$(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) || true
        [[ $status == *[ih]i* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source must not stop an install from the others.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2; then
        echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# conda-forge has Rust's libraries for other platforms only from this version on.
conda_rust=1.96.0

# Installs a toolchain from conda-forge into a folder, with those of the named packages that it lacks.
install_conda_rust() {
    local folder=$1 package action=create missing=()
    shift
    for package in rust "rust-std-$(rustc --print host-tuple)" "$@"; do
        compgen -G "$folder/conda-meta/$package-$conda_rust-*.json" >/dev/null || missing+=("$package=$conda_rust")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Rust's library for another platform is needed. Install rustup or micromamba." >&2
        return 1
    fi
    echo "Installing from conda-forge: ${missing[*]}" >&2
    [[ -d $folder/conda-meta ]] && action=install
    micromamba "$action" --quiet --yes --prefix "$folder" --channel conda-forge --no-deps "${missing[@]}" >&2
}

# Succeeds if rustc has its library for each of these targets, or rustup can add them.
add_targets() {
    local target
    for target in "$@"; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] && continue
        command -v rustup >/dev/null && rustup target add "$target" || return 1
    done
}

# Prints the optional features that can be built here, for cargo's --features.
device_features() {
    if [[ $(uname) != Linux ]] || pkg-config --exists alsa libudev 2>/dev/null; then
        echo audio,gamepad
    else
        echo "Building without sound and gamepads, which need pkg-config and the ALSA and udev headers." >&2
    fi
}

# Builds for browsers have a folder of their own, since they may use another toolchain.
browser_target=$root/target/browser

install_browser_toolchain() {
    local target=wasm32-unknown-unknown toolchain=$browser_target/toolchain
    { [[ ! -d $toolchain ]] && add_targets "$target"; } || install_conda_rust "$toolchain" "rust-std-$target"
}

# Runs a command with that toolchain and that folder.
for_browsers() {
    PATH=$browser_target/toolchain/bin:$PATH CARGO_TARGET_DIR=$browser_target "$@"
}
