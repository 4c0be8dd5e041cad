# shellcheck shell=bash disable=SC2154 # scripts/release.sh sets the other variables.
# Sourced by scripts/release.sh: the WebAssembly module, and the package and the page that carry it.

install_javascript_tools() {
  mkdir "$1"
  cp "$root"/third_party/javascript/package{,-lock}.json "$1"
  (cd "$1" && npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error >/dev/null)
}

# Puts Node 20, the oldest that the package supports, and the tools of third_party/javascript on the path.
prepare_javascript_tools() {
  # The Binaryen that Emscripten's package asks for is too old to optimise its output.
  conda_environment binaryen=121 nodejs=20
  export PATH=$environment/bin:$PATH EM_BINARYEN_ROOT=$environment
  local folder
  folder=$cache/javascript-$(cache_key <"$root/third_party/javascript/package-lock.json")
  cached "$folder" install_javascript_tools
  export PATH=$folder/node_modules/.bin:$PATH NODE_PATH=$folder/node_modules
}

# Sets $emscripten to its folder, and puts it on the path.
prepare_emscripten() {
  conda_environment emscripten=4.0.9 clang=21.1.8
  emscripten=$environment
  export PATH=$PATH:$emscripten/bin EMSDK_PYTHON=$emscripten/bin/python3
  unset EMCC_CFLAGS
}

build_wasm_libcrypto() {
  local prefix=$1 source=$1/source
  say "Building libcrypto for WebAssembly"
  mkdir -p "$prefix/lib" "$prefix/include/openssl" "$prefix/tools"
  unpack_openssl "$source"
  # emcc takes longer to start than most of these files take to compile, so its compiler is called directly.
  printf '#!/usr/bin/env bash\nexec %q %s "$@"\n' "$emscripten/bin/clang" "$(emcc --cflags)" >"$prefix/tools/wasm-cc"
  chmod +x "$prefix/tools/wasm-cc"
  # The tools go by bare names and the date is fixed, because libcrypto records both.
  (
    cd "$source" &&
      export PATH=$prefix/tools:$emscripten/bin:$PATH SOURCE_DATE_EPOCH=1 &&
      export CC=wasm-cc AR=llvm-ar RANLIB=llvm-ranlib &&
      perl Configure linux-generic32 "${openssl_options[@]}" no-{asm,threads,afalgeng,dgram,stdio,posix-io} \
        --with-rand-seed=getrandom -O2 -w &&
      make -j "$jobs" build_generated && make -j "$jobs" libcrypto.a
  ) >"$prefix/build.log" 2>&1 || die "$(tail -n 30 "$prefix/build.log")"
  cp "$source/libcrypto.a" "$prefix/lib"
  cp "$source"/include/openssl/*.h "$prefix/include/openssl"
  cp "$source/LICENSE.txt" "$prefix"
  rm -rf "$source"
}

prepare_wasm_libcrypto() {
  libcrypto=$cache/libcrypto-wasm-$({
    describe_openssl
    declare -f build_wasm_libcrypto
    echo "${emscripten#"$cache"}"
  } | cache_key)
  cached "$libcrypto" build_wasm_libcrypto
}

# Leaves pqsig.wasm in build-release/wasm.
build_module() {
  local folder=$root/build-release/wasm
  say "Building pqsig for WebAssembly"
  [[ $(cat "$folder/toolchain" 2>/dev/null) == "$emscripten" ]] || rm -rf "$folder"
  emcmake cmake -S "$root/lib/wasm" -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DPQSIG_LIBCRYPTO="$libcrypto" -DPQSIG_HEADERS="$headers" >/dev/null
  echo "$emscripten" >"$folder/toolchain"
  build "$folder" pqsig
}

print_notices() {
  local notice runtime=("$emscripten"/lib/emscripten-*)
  for notice in "OpenSSL=$libcrypto/LICENSE.txt" nlohmann/json=/usr/share/doc/nlohmann-json3-dev/copyright \
    "Emscripten=${runtime[0]}/LICENSE" "musl=${runtime[0]}/system/lib/libc/musl/COPYRIGHT" \
    "libc++, libc++abi, libunwind and compiler-rt=${runtime[0]}/system/lib/libcxx/LICENSE.TXT"; do
    printf '===== %s =====\n\n%s\n\n' "${notice%%=*}" "$(<"${notice#*=}")"
  done
}

# bundle ESBUILD_ARGUMENT... prints one script with the module inside. It stays readable, for those who check it.
bundle() {
  (cd "$root" && esbuild --bundle --target=es2022 --log-level=warning --loader:.wasm=binary \
    --alias:pqsig.wasm=./build-release/wasm/pqsig.wasm "$@")
}

write_package() {
  local folder=$work/package source=$root/lib/wasm/package
  mkdir "$folder"
  bundle --format=esm lib/wasm/package/index.ts >"$folder/index.js"
  tsc -p "$root/lib/wasm" --declaration --emitDeclarationOnly --rootDir "$source" --outDir "$work/types"
  cp "$work"/types/{index,error}.d.ts "$source"/{package.json,README.md} "$work/NOTICES.txt" "$folder"
  (cd "$folder" && npm pkg set "version=$version" &&
    npm pack --no-update-notifier --loglevel=error --pack-destination "$output" >/dev/null)
}

# Each @NAME@ of index.html becomes the file of that name. The policy in its head allows only that style and script.
write_page() {
  local parts=$work/page part
  mkdir "$parts"
  bundle app/web/worker.ts >"$root/build-release/wasm/worker.txt"
  bundle --format=esm --alias:worker.txt=./build-release/wasm/worker.txt app/web/main.ts >"$parts/SCRIPT"
  cp "$root/app/web/style.css" "$parts/STYLE"
  sed 's/&/\&amp;/g; s/</\&lt;/g' "$work/NOTICES.txt" >"$parts/NOTICES"
  printf %s "$version" >"$parts/VERSION"
  for part in SCRIPT STYLE; do
    perl -MDigest::SHA=sha256_base64 -0777 -ne 'print sha256_base64($_), "="' "$parts/$part" >"$parts/${part}_HASH"
  done
  PARTS=$parts perl -0777 -pe 's{(?:/\*)?@([A-Z_]+)@(?:\*/)?}{open my $part, "<", "$ENV{PARTS}/$1" or die; <$part>}ge' \
    "$root/app/web/index.html" >"$parts/page.html"
  mv "$parts/page.html" "$output/pqsig-$version-verify.html"
}

build_wasm() {
  prepare_javascript_tools
  prepare_emscripten
  prepare_wasm_libcrypto
  build_module
  print_notices >"$work/NOTICES.txt"
  write_package
  write_page
}
