# shellcheck shell=bash disable=SC2154 # scripts/common.sh and toolchain.sh set the other variables.
# Sourced by scripts/release.sh: OpenSSL's source, and the trimmed libcrypto made from it.

# The first line keeps out the host's configuration, providers and engines.
openssl_options=(
  no-{autoload-config,dso,module,engine,legacy,shared,pinshared} --openssldir=/nonexistent --prefix=/nonexistent
  no-{apps,docs,tests,makedepend,filenames,err,autoalginit,autoerrinit,atexit,async,thread-pool,ui-console}
  no-{sock,http,quic,ssl,tls,dtls,cmp,cms,comp,ct,ocsp,rfc3779,srp,srtp,ts,multiblock,secure-memory}
  no-{argon2,aria,bf,blake2,camellia,cast,chacha,cmac,des,dh,dsa,ec2m,gost,idea,md4,mdc2,ml-kem,ocb,poly1305}
  no-{rc2,rc4,rmd160,seed,siphash,siv,sm2,sm3,sm4,whirlpool}
)
# For the targets that Zig builds.
openssl_native_flags=(
  -O2 -ffunction-sections -fdata-sections -fstack-protector-strong -w
  -DOPENSSL_NO_APPLE_CRYPTO_RANDOM # Zig lacks that framework's headers, so macOS is asked through getentropy.
)

# OpenSSL sets up every algorithm of a kind when the first is fetched, which takes longer than to verify.
# So its provider lists only these, as named by its ossl_NAME_functions tables. The last line is what the
# others and the random generator use.
openssl_algorithms=(
  sha{256,384,512} sha3_{256,384,512} shake_{128,256} aes{128,256}{cbc,ctr,ecb,gcm} kdf_scrypt
  {ed25519,ml_dsa_{44,65,87},slh_dsa_sha2_128{s,f}}_{keymgmt,signature}
  hmac kdf_pbkdf2 drbg_ctr seed_src
)

# trim_provider FILE removes the other rows of the provider's tables. It changes no code.
trim_provider() {
  KEPT=${openssl_algorithms[*]} perl -0777 -i -pe '
    my %kept = map { $_ => 1 } split " ", $ENV{KEPT};
    s/^ +(?:\{|ALGC?\()[^{}()]*\bossl_(\w+)_functions\b[^{}()]*[})],\n/$kept{$1} ? $& : ""/gme' "$1"
}

# Sets $openssl_tarball to upstream's newest 3.5 release in Debian 13. apt fetches it from this machine's
# mirror and authenticates it, with package lists of its own.
fetch_openssl() {
  local folder=$cache/openssl-source source mirror version name
  install_packages debian-archive-keyring
  mkdir -p "$folder/lists/partial"
  require_package_lists
  for source in Debian:trixie Debian-Security:trixie-security; do
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Label: ${source%:*}" | awk 'NR == 1')
    [[ -n $mirror ]] || die "apt has no ${source%:*} mirror here; give OpenSSL 3.5's tarball with --openssl"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${source#*:} main"
  done >"$folder/sources.list"
  local private=(-o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/cache" -o APT::Sandbox::User="$(id -un)")
  apt-get -qq "${private[@]}" --error-on=any update
  for version in $(apt-cache "${private[@]}" showsrc openssl | awk '$1 == "Version:" { print $2 }' | sort -urV); do
    name=openssl_${version%%-*}.orig.tar.gz
    if (cd "$folder" && apt-get -qq "${private[@]}" source --download-only --tar-only "openssl=$version" >/dev/null); then
      openssl_tarball=$folder/$name
      return
    fi
    # A mirror can lag behind its index. That must not age a published release.
    [[ ! ${PQSIG_REQUIRE_NEWEST_OPENSSL:-} ]] || break
    say "Warning: the mirror lacks OpenSSL $version, so an older one, without its fixes, is tried"
  done
  die "cannot fetch OpenSSL's source; give its 3.5 tarball with --openssl"
}

check_openssl_tarball() {
  local versions
  versions=$(tar -xOf "$openssl_tarball" --occurrence=1 --wildcards --no-wildcards-match-slash '*/VERSION.dat' || true)
  [[ $versions == *$'MAJOR=3\nMINOR=5\n'* ]] || die "$openssl_tarball is not the source of OpenSSL 3.5"
}

# unpack_openssl FOLDER leaves the source there, with its provider trimmed.
unpack_openssl() {
  mkdir -p "$1"
  tar -xf "$openssl_tarball" -C "$1" --strip-components=1
  trim_provider "$1/providers/defltprov.c"
}

# Prints what every libcrypto depends on, for the name of its folder in the cache.
describe_openssl() {
  sha256sum <"$openssl_tarball"
  declare -f unpack_openssl trim_provider
  echo "${openssl_options[*]} ${openssl_algorithms[*]}"
}

build_libcrypto() {
  local prefix=$1 source=$1/source
  say "Building libcrypto for $triple"
  mkdir -p "$prefix/lib" "$prefix/include/openssl"
  unpack_openssl "$source"
  # The tools go by bare names and the date is fixed, because libcrypto records both.
  (
    cd "$source" &&
      export PATH=$tools:$PATH SOURCE_DATE_EPOCH=1 ZIG_LOCAL_CACHE_DIR=$source/zig-cache &&
      export CC=zig-cc AR=zig-ar RANLIB=zig-ranlib CFLAGS='' CPPFLAGS='' LDFLAGS='' &&
      perl Configure "$openssl_target" "${openssl_options[@]}" "${openssl_native_flags[@]}" &&
      make -j "$jobs" build_generated && make -j "$jobs" libcrypto.a
  ) >"$prefix/build.log" 2>&1 || die "$(tail -n 30 "$prefix/build.log")"
  cp "$source/libcrypto.a" "$prefix/lib"
  cp "$source"/include/openssl/*.h "$prefix/include/openssl"
  cp "$source/LICENSE.txt" "$prefix"
  rm -rf "$source"
}

# Sets $libcrypto to a prefix with the library for the described target.
prepare_libcrypto() {
  local openssl_native_flags=("${openssl_native_flags[@]}")
  # So that the C library does not export libcrypto's names. The second flag rewrites .globl in assembly.
  [[ $system != Darwin ]] || openssl_native_flags+=(-fvisibility=hidden -Dglobl=private_extern)
  libcrypto=$cache/libcrypto-$triple-$({
    describe_openssl
    declare -f build_libcrypto
    echo "${openssl_native_flags[*]} ${tools#"$cache"}"
  } | cache_key)
  cached "$libcrypto" build_libcrypto
}
