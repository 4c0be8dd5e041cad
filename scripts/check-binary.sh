#!/usr/bin/env bash
# scripts/check-binary.sh COMMAND...
# Tries a self-contained pqsig, which COMMAND starts. It works in the current folder, with relative paths
# only, so that COMMAND may enter an empty root there.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# > 0)) || die "give the command that starts pqsig"
launch=("$@")
pqsig() { command "${launch[@]}" "$@"; }
rejects() {
  local status=0
  pqsig verify "$@" >/dev/null 2>&1 || status=$?
  ((status == 1)) || die "verify $* gave the status $status, not 1"
}

[[ $(pqsig --version) == "pqsig $(project_version)"$'\n'*'OpenSSL 3.5.'* ]] || die "--version names no OpenSSL 3.5"
schemes=$(pqsig schemes --json)
[[ $schemes == *'"available":true'* && $schemes != *'"available":false'* ]] || die "a scheme is unavailable"

# A libcrypto that read this would have no algorithm left.
printf '%s\n' 'openssl_conf = a' '[a]' 'providers = b' '[b]' 'null = c' '[c]' 'activate = 1' >hostile.cnf
export OPENSSL_CONF=hostile.cnf

for scheme in '' ml-dsa-65+ed25519 slh-dsa-sha2-128f; do
  name=${scheme:-default}
  echo content >"$name"
  pqsig keygen -q -o "$name" --no-passphrase ${scheme:+-a "$scheme"}
  pqsig sign -q -k "$name.key" "$name"
  pqsig verify -q -p "$name.pub" "$name"
  echo changed >"$name"
  rejects -p "$name.pub" "$name"
done

if [[ $(uname -s) == Darwin ]]; then
  mkdir shared
  chmod +a 'everyone allow read,file_inherit' shared
  pqsig keygen -q -o shared/k --no-passphrase
  [[ $(ls -le shared/k.pub) == *everyone* ]] || die "the public key did not inherit its folder's access list"
  [[ $(ls -le shared/k.key) != *everyone* ]] || die "the secret key inherited its folder's access list"
fi

cp -R "$root/tests/fixtures/v1" v1
chmod -R go= v1
while read -r name fingerprint; do
  pqsig pubkey -q --allow-insecure -k "v1/$name.test-key" >"v1-$name.pub"
  pqsig verify -q --allow-insecure -p "v1-$name.pub" --fingerprint "$fingerprint" -s "v1/$name.pqsig" v1/message.txt
done <v1/fingerprints.txt
PQSIG_PASSPHRASE='test passphrase' pqsig sign -q -k v1/encrypted.test-key default
PQSIG_PASSPHRASE='test passphrase' pqsig pubkey -q -k v1/encrypted.test-key >second.pub
tree=(-q -p second.pub v1/tree -p v1/stern-1+ed25519.pub)
if [[ $1 == wine ]]; then
  # Wine shows a link as the file behind it, which is not what was signed.
  rejects "${tree[@]}"
  tree+=(--exclude sub/link)
fi
pqsig verify "${tree[@]}"
pqsig verify -q -p second.pub -p v1/stern-1+ed25519.pub --threshold 2 -s v1/co-signed.pqsig v1/message.txt
say "It makes keys, signs, verifies and opens the stored keys and signatures"
