# What only Windows itself can show. The release workflow runs it, with the archive's pqsig on the PATH.
$ErrorActionPreference = 'Stop'
$bin = Split-Path (Get-Command pqsig).Source
Set-Location (New-Item -ItemType Directory (Join-Path ([IO.Path]::GetTempPath()) (New-Guid)))

function Expect([int] $status, [string[]] $words) {
  pqsig @words
  if ($LASTEXITCODE -ne $status) { throw "pqsig $words gave the status $LASTEXITCODE, not $status" }
}

Expect 0 'keygen', '-o', 'k', '--no-passphrase'
$list = Get-Acl k.key
if (-not $list.AreAccessRulesProtected -or $list.Access.Count -ne 1) { throw "k.key is not private: $($list.Sddl)" }

$env:XDG_CONFIG_HOME = Join-Path $PWD config
Expect 0 'trust', 'add', 'k', 'k.pub'
$list = Get-Acl (New-Item 'config\pqsig\by-another-program')
if ($list.Access.Count -ne 1) { throw "the folder did not pass on its list: $($list.Sddl)" }

# The administrative share of this drive is a network drive.
$share = "\\localhost\$($PWD.Path -replace ':', '$')"
Expect 0 'keygen', '-o', "$share\remote", '--no-passphrase'
Expect 0 'sign', '-k', "$share\remote.key", "$share\k.pub"
Expect 0 'verify', '-p', 'remote.pub', '-o', "$share\copy", 'k.pub'

$null = New-Item -Force -Value content 'dist\é\漢字.zip', 'outside\f'
$null = New-Item -ItemType SymbolicLink 'dist\inside' -Target 'é\漢字.zip'
Expect 0 'sign', '-k', 'k.key', '.\DIST\'
Expect 0 'sign', '-k', 'k.key', '.\dist'
Expect 0 'verify', '-p', 'k.pub', '--tree-name', 'dist', 'dist'
Expect 0 'verify', '-p', 'k.pub', '-s', 'dist.pqsig', 'dist\*\*.ZIP'

$null = New-Item -ItemType Junction 'dist\junction' -Target (Resolve-Path outside).Path
Expect 2 'sign', '-k', 'k.key', 'dist'
Expect 1 'verify', '-p', 'k.pub', 'dist'

Set-Content 'outside\f' -Stream hidden -Value content
Expect 2 'sign', '-k', 'k.key', '-o', 'stream.pqsig', 'outside\f:hidden'

. "$bin\..\share\powershell\pqsig.ps1"
$line = 'pqsig verify --tree'
if ((TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -ne '--tree-name') { throw 'no completion' }
exit 0
