#!/usr/bin/env bash
# Builds the shared library, the command and the tests with a current compiler and current packages from
# conda-forge, and runs the quick tests.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages cmake ninja-build binutils curl
conda_environment gxx=15 'cli11>=2.5' catch2=3 spdlog nlohmann_json openssl=3.5
folder=$root/build-current
# Unoptimised, to save time. Without the deprecated calls, RFSB takes its other way to SHA-256.
configure_variant current -DCMAKE_CXX_COMPILER="$environment/bin/g++" -DCMAKE_PREFIX_PATH="$environment" \
  -DOPENSSL_ROOT_DIR="$environment" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-DOPENSSL_NO_DEPRECATED \
  -DPQSIG_WERROR=ON -DBUILD_SHARED_LIBS=ON
build "$folder"

say "The installed shared library"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$folder" --prefix "$work" >/dev/null
version=$(project_version)
library=$(find "$work" -name "libpqsig.so.$version")
readelf -d "$library" | grep -F "soname: [libpqsig.so.${version%.*}]"
readelf -d "$work/bin/pqsig" | grep -F "library: [libpqsig.so.${version%.*}]"
LD_LIBRARY_PATH=${library%/*}:$environment/lib "$work/bin/pqsig" keygen -q -o "$work/key" --no-passphrase

say "The quick tests"
# The command line is where the packages' versions show.
"$folder/pqsig_cli_tests" --filenames-as-tags '[#usage_test],[#docs_test],[#files_test]' &
cli_tests=$!
"$folder/pqsig_file_tests"
"$folder/pqsig_scheme_tests" --filenames-as-tags '[#base_test],[#registry_test],[#hybrid_test],[#adapter_test],[#rfsb_test]'
wait "$cli_tests"
