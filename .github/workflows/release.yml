# Publishes a tag such as v0.3.0. docs/install.md lists the secrets and the variable that it needs.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - run: scripts/test.sh

  test-macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - run: brew install catch2 cli11 nlohmann-json openssl@3 spdlog
      # The command's own tests lean on Linux's tools. The job "try" runs the command here.
      - run: |
          cmake -S . -B build -DPQSIG_BUILD_BENCHMARKS=OFF -DOPENSSL_ROOT_DIR="$(brew --prefix openssl@3)"
          cmake --build build -j 3 --target pqsig_command pqsig_scheme_tests pqsig_file_tests
          build/pqsig_scheme_tests
          build/pqsig_file_tests

  build:
    runs-on: ubuntu-24.04
    container: debian:12
    outputs:
      name: ${{ steps.pin.outputs.name }}
      sha256: ${{ steps.pin.outputs.sha256 }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - name: Check that the tag is the version
        run: source scripts/common.sh && test "$GITHUB_REF_NAME" = "v$(project_version)"
      - run: scripts/release.sh linux-x86_64 linux-aarch64 macos-arm64 windows-x86_64 wasm
        env:
          PQSIG_REQUIRE_NEWEST_OPENSSL: 1
      - run: scripts/check-archives.sh dist linux-x86_64 linux-aarch64 macos-arm64 windows-x86_64 wasm
      - run: scripts/check-reproducible.sh dist linux-x86_64 windows-x86_64
      - id: pin
        run: |
          echo "name=pqsig-${GITHUB_REF_NAME#v}" >>"$GITHUB_OUTPUT"
          awk '/linux-x86_64/ { print "sha256=" $1 }' dist/SHA256SUMS >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: dist
          path: dist/

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, target: linux-aarch64 }
          - { runner: macos-26, target: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: dist
          path: dist
      - env:
          TARGET: ${{ matrix.target }}
        run: |
          cd "$(mktemp -d)"
          tar -xzf "$GITHUB_WORKSPACE"/dist/pqsig-*-"$TARGET".tar.gz --strip-components=1
          "$GITHUB_WORKSPACE/scripts/check-binary.sh" bin/pqsig
          cc -I include "$GITHUB_WORKSPACE/tests/release/verify_file.c" -L lib -lpqsig-verify -Wl,-rpath,"$PWD/lib" -o verify_file
          mkdir library && cd library
          "$GITHUB_WORKSPACE/scripts/check-library.sh" ../bin/pqsig ../verify_file

  try-windows:
    needs: build
    runs-on: windows-2025
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: dist
          path: dist
      - run: |
          unzip -q dist/pqsig-*-windows-x86_64.zip -d unpacked
          cygpath -wa unpacked/*/bin >>"$GITHUB_PATH"
      - run: mkdir trial && cd trial && ../scripts/check-binary.sh pqsig
        env:
          MSYS: winsymlinks:nativestrict # So that cp copies a link as a link.
      - name: Try the C library
        run: |
          gcc -I unpacked/*/include tests/release/verify_file.c unpacked/*/lib/pqsig-verify.lib -o verify_file.exe
          mkdir library && cd library && ../scripts/check-library.sh pqsig ../verify_file.exe
      - name: Check what Wine cannot show
        shell: pwsh
        run: tests/windows/on_ntfs.ps1

  # The only job that sees the key. It runs no compiler and no installer.
  publish:
    needs: [test, test-macos, build, try, try-windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: dist
          path: dist
      - name: Sign and verify
        env:
          PQSIG_SECRET_KEY: ${{ secrets.PQSIG_SECRET_KEY }}
          PQSIG_PASSPHRASE: ${{ secrets.PQSIG_PASSPHRASE }}
          PQSIG_PUBLIC_KEY: ${{ vars.PQSIG_PUBLIC_KEY }}
        run: |
          [[ $PQSIG_PASSPHRASE ]] || unset PQSIG_PASSPHRASE
          tar -xzf dist/pqsig-*-linux-x86_64.tar.gz -C "$RUNNER_TEMP" --strip-components=1
          "$RUNNER_TEMP/bin/pqsig" sign --name "pqsig-${GITHUB_REF_NAME#v}" dist/
          "$RUNNER_TEMP/bin/pqsig" verify --tree-name "pqsig-${GITHUB_REF_NAME#v}" dist/
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file dist/SHA256SUMS dist/* dist.pqsig
      - name: Install the published archive with the action, and verify once more
        uses: ./
        with:
          url: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}/${{ needs.build.outputs.name }}-linux-x86_64.tar.gz
          sha256: ${{ needs.build.outputs.sha256 }}
          token: ${{ github.token }}
          command: verify
          public-key: ${{ vars.PQSIG_PUBLIC_KEY }}
          paths: dist
          tree-name: ${{ needs.build.outputs.name }}
