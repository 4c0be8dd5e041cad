#!/usr/bin/env bash
# Runs ML-DSA and SLH-DSA for real: the binaries in build/, on OpenSSL 3.5 from conda-forge.
# Run scripts/test.sh first.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

conda_environment openssl=3.5
prefix=$environment
with_new_openssl() { LD_LIBRARY_PATH=$prefix/lib PATH=$prefix/bin:$PATH REQUIRE_OPENSSL_3_5=1 "$@"; }
with_new_openssl openssl version
with_new_openssl "$root/build/pqsig_cli_tests" '[standard],every scheme works*,a passphrase comes*' &
cli_tests=$!
with_new_openssl "$root/build/pqsig_scheme_tests" '[battery]'
with_new_openssl "$root/build/pqsig_file_tests" '[fixtures]'
wait "$cli_tests"
