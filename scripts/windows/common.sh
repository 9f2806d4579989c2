# Sourced by the scripts that cross-build for Windows. They keep sources, libraries, the build and wine's prefix in
# $FRAGPLAY_WINDOWS_DIRECTORY, so a second run compiles only what has changed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

windows_directory=$(realpath -m "${FRAGPLAY_WINDOWS_DIRECTORY:-build-windows}")
prefix=$windows_directory/prefix
build_directory=$windows_directory/build
toolchain_options=(-G Ninja --toolchain "$PWD/scripts/cmake/mingw-toolchain.cmake" "-DCMAKE_FIND_ROOT_PATH=$prefix")
target=x86_64-w64-mingw32
runtime_libraries=(libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# Without the overrides, a new prefix asks to download Mono and Gecko.
export WINEPREFIX=$windows_directory/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='
# wine decodes file names and arguments by the locale.
export LC_ALL=C.UTF-8
mkdir -p "$prefix"
