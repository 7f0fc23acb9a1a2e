# What the scripts share: where things are, and how to build. Source it from a script in this folder.
# shellcheck shell=sh

root=$(cd "$(dirname "$0")/.." && pwd)
build=${CLTRACK_BUILD:-$root/build}

# Under sudo, runs a command as the user who owns the checkout, so that their files stay theirs.
as_owner() {
    written=$build
    [ -e "$written" ] || written=$(dirname "$build")
    if [ "$(id -u)" -eq 0 ] && [ "${SUDO_UID:-0}" -ne 0 ] &&
        [ "$(stat -c %u "$written")" -eq "$SUDO_UID" ]; then
        runuser -u "$SUDO_USER" -- "$@"
    else
        "$@"
    fi
}

configure() {
    [ -f "$build/CMakeCache.txt" ] || set -- -G Ninja "$@"
    as_owner cmake -S "$root" -B "$build" --log-level=WARNING "$@"
}

# Configures the build folder with the given CMake options, and builds everything.
build_all() {
    configure "$@"
    as_owner cmake --build "$build" --parallel "$(nproc)"
}

# Builds without the tests, unless the build folder already has them.
build_product() {
    if [ -f "$build/CMakeCache.txt" ]; then
        build_all
    else
        build_all -DBUILD_TESTING=OFF
    fi
}

# Builds the given targets of the tests.
build_targets() {
    configure -DBUILD_TESTING=ON
    as_owner cmake --build "$build" --parallel "$(nproc)" --target "$@"
}
