#!/usr/bin/env bash
# tests/windows/exchange.sh LINUX_PQSIG WINDOWS_PQSIG
# Passes keys, signatures and trees between the two, and tries what differs on Windows. It works in the current
# folder, and needs a Wine that is set up.
set -euo pipefail
tests=$(dirname "$0")
# shellcheck source=scripts/common.sh
source "$tests/../../scripts/common.sh"

native=$1 exe=$2
linux() { HOME=$PWD "$native" "$@"; }
windows() { wine "$exe" "$@"; }
unset XDG_CONFIG_HOME SSH_AUTH_SOCK

# expect STATUS TEXT COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || die "${*:3} gave $status, not $1 with '$2':"$'\n'"$output"
}

export PQSIG_PASSPHRASE='pässwörd 漢字 🔑'
printf 'CR LF\r\nLF\nCtrl-Z\032NUL\0end' >bytes
deep=$(printf 'a-folder-with-a-long-name-%s/' {1..12})
mkdir -p "dist/$deep" dist/{é,a}
for name in "${deep}file" é/漢字.zip 🔑 ｆ a/b a.b a0 B.zip c.zipx; do echo "$name" >"dist/$name"; done

for pair in 'linux windows' 'windows linux'; do
  read -r one other <<<"$pair"
  say "From $one to $other"
  expect 0 '' "$one" keygen -o "$one-é"
  "$other" pubkey -k "$one-é.key" | cmp - "$one-é.pub"
  PQSIG_PASSPHRASE=passwörd expect 2 passphrase "$other" pubkey -k "$one-é.key"
  key=(-k "$one-é.key") trusted=(-p "$one-é.pub")

  expect 0 '' "$one" sign "${key[@]}" --force --comment 漢字 dist bytes
  expect 0 漢字 "$other" verify "${trusted[@]}" dist bytes
  expect 0 OK "$other" verify "${trusted[@]}" -s dist.pqsig "dist/${deep}file" dist/é/漢字.zip
  cp "dist/${deep}file" kept && echo >>"dist/${deep}file"
  expect 1 '1 modified' "$other" verify "${trusted[@]}" dist
  mv kept "dist/${deep}file"

  "$one" sign -q "${key[@]}" --name bytes - < <(cat bytes) | cat >piped.pqsig
  "$other" verify -q "${trusted[@]}" -s piped.pqsig --name bytes -o - - < <(cat bytes) | cmp - bytes
  expect 0 OK "$other" verify "${trusted[@]}" -s piped.pqsig --name=bytes - <bytes
done
unset PQSIG_PASSPHRASE

say "Policies"
mkdir holders
linux keygen -q -o holders/alice --no-passphrase
expect 0 '' windows keygen -o 'holders\bob' --no-passphrase
expect 0 '' windows policy new -o policy.json --context acme/app --threshold 2 'holders\*.pub'
linux policy new -o - --context acme/app --threshold 2 holders/*.pub 2>/dev/null | cmp - policy.json
linux sign -q --policy policy.json -k holders/alice.key --force dist
for system in linux windows; do expect 1 FAILED "$system" verify --policy policy.json dist; done
expect 0 '' windows sign --policy policy.json -k holders/bob.key --append dist
for system in linux windows; do expect 0 OK "$system" verify --policy policy.json dist; done
expect 0 '' linux policy add policy.json carol linux-é.pub
expect 0 '' windows policy revoke policy.json holders/bob.pub
for system in linux windows; do expect 1 FAILED "$system" verify --policy policy.json dist; done

say "Paths"
linux keygen -q -o k --no-passphrase
linux sign -q -k k.key --force dist
for path in "dist\\" '.\dist' "Z:${PWD//\//\\}\\dist" "\\\\?\\Z:${PWD//\//\\}\\dist" DIST 'dist\a\..'; do
  expect 0 '' windows sign -k k.key -o typed.pqsig "$path"
  expect 0 OK linux verify -p k.pub -s typed.pqsig dist
done
expect 0 OK windows verify -p k.pub -s dist.pqsig 'DIST\É\漢字.ZIP'
expect 0 OK windows verify -p k.pub -s DIST.PQSIG 'dist\B.zip'
expect 2 'without the final backslash' windows verify -p k.pub 'dist"'
expect 2 'lies inside' windows sign -k k.key -o 'DIST\inside.pqsig' dist
expect 2 'one of the inputs' windows sign -k k.key --force -o BYTES bytes
mkdir -p "long/$deep"
expect 0 '' windows keygen --no-passphrase -o "long/${deep}k"
expect 0 '' windows verify -p k.pub -s dist.pqsig -o "long/${deep}copy" "dist/${deep}file"
expect 0 '' windows sign -k "long/${deep}k.key" "long/${deep}copy"
expect 0 OK linux verify -p "long/${deep}k.pub" "long/${deep}copy"

say "Wildcards"
cp -R dist wild
expect 0 '' windows sign -k k.key --comment 'w*' 'wild\*.ZIP' 'w?ld\*\*.zip'
[[ $(find wild -name '*.pqsig' | sort) == $'wild/B.zip.pqsig\nwild/é/漢字.zip.pqsig' ]] || die "other files were signed"
expect 0 'w*' linux verify -p k.pub wild/B.zip
expect 1 'c.zipx: FAILED' windows verify -p k.pub 'wild\*.zip*'
expect 1 'wild/a0: FAILED' windows verify -p k.pub 'wild\a*.*'
expect 2 'none*' windows verify -p k.pub 'wild\B.zip' 'none*'

say "Names that Windows cannot have"
mkdir odd && echo same >odd/f
for name in NUL con.txt f. 'f ' f:stream '..\bytes'; do
  echo same >"odd/$name"
  linux sign -q -k k.key odd
  expect 0 OK linux verify -p k.pub odd
  [[ $name == *[:\\]* ]] || expect 2 'Windows allows no name' windows verify -p k.pub odd
  rm "odd/$name"
  expect 1 'cannot exist here, because Windows allows no name' windows verify -p k.pub odd
done
expect 2 'stands for a device' windows verify -p k.pub -s odd.pqsig 'odd\NUL'
expect 2 'Windows allows no name' windows sign -k k.key -o bytes:stream bytes
echo same >odd/F
linux sign -q -k k.key odd
rm odd/F
expect 1 '1 missing' windows verify -p k.pub odd

say "The configuration, and other programs"
expect 0 '' windows keygen --no-passphrase
expect 0 '' windows keygen --no-passphrase --force
expect 0 '' windows trust add linux k.pub
expect 0 OK windows verify --from linux dist
compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Roaming/pqsig/trusted" >/dev/null || die "the store is not in APPDATA"
expect 0 '' windows trust revoke k.pub
expect 1 revoked windows verify -p k.pub dist
expect 0 '' windows keygen -o prover -a stern-1 --no-passphrase
expect 0 '' windows identify verify -p prover.pub -- "Z:$exe" identify prove -k prover.key
expect 2 'batch file' windows sign -k prover.pub --signer sign.CMD bytes
expect 2 openssh-ssh-agent windows agent add -k windows-é.key

say "A passphrase that is typed at the console, while stdin is a pipe"
# Wine has a console only if its own stdin is a terminal, so cmd makes the pipe.
python3 "$tests/type_at_console.py" 'pässwörd 漢字' wine cmd /c "echo | Z:${exe////\\} keygen -o typed"
PQSIG_PASSPHRASE='pässwörd 漢字' linux pubkey -k typed.key | cmp - typed.pub
linux inspect typed.key | grep 'encrypted: *yes' >/dev/null || die "the typed passphrase was not used"

[[ -z $(find . "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/pqsig -name '.pqsig-*') ]] || die "a temporary file was left"
