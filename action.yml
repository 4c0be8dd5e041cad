name: pqsig
description: Install pqsig, then sign or verify files with post-quantum signatures

inputs:
  command:
    description: sign, verify, or install to only put pqsig on the PATH
    default: install
  paths:
    description: Files or directories, one path or pattern on each line. ** matches any depth
  key:
    description: The text of the secret key, from a secret
  passphrase:
    description: The passphrase of an encrypted key, from a secret
  public-key:
    description: The text of the public keys, or their paths, one on each line. With sign, the result is verified
  policy:
    description: The path of a trust policy, in place of public-key, context and threshold
  fingerprint:
    description: With verify, the fingerprint of the key, or of any version in the policy's history
    # So that a variable that is not set is an error, and does not switch the pin off.
    default: none
  context:
    description: What the signature is for. Signer and verifier must give the same
  name:
    description: The name to sign or to demand, in place of the path's own
  tree-name:
    description: With verify, the name that a directory's signature must have, even where one of its files is checked
  any-name:
    description: true to sign no name, or to accept whatever name was signed
  signature:
    description: With verify, the signature file, in place of the one beside the path
  exclude:
    description: What to leave out of a directory, one pattern on each line
  follow-links:
    description: true to treat a link to a file, in a directory, as that file
  outside-links:
    description: true to accept links that lead out of a directory, and cover only their text
  threshold:
    description: How many independent keys must have signed
  not-before:
    description: With verify, a date, a time or a span back from now. An older signature fails
  sha256:
    description: The SHA-256 of the release archive, one line for each kind of runner. Without it, pqsig is built
  url:
    description: Where the archive is. The default is the release of this action's own repository and version
  token:
    description: A token that may read that release, if its repository is private. It needs jq on the runner

runs:
  using: composite
  steps:
    - id: plan
      if: inputs.sha256 == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" plan
    - if: inputs.sha256 == ''
      uses: actions/cache@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.plan.outputs.folder }}
        key: ${{ steps.plan.outputs.key }}
    - shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" install
    - shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_PASSPHRASE: ${{ inputs.passphrase }}
        INPUT_PUBLIC_KEY: ${{ inputs.public-key }}
        INPUT_CONTEXT: ${{ inputs.context }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_TREE_NAME: ${{ inputs.tree-name }}
        INPUT_SIGNATURE: ${{ inputs.signature }}
        INPUT_FOLLOW_LINKS: ${{ inputs.follow-links }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_FINGERPRINT: ${{ inputs.fingerprint }}
        INPUT_ANY_NAME: ${{ inputs.any-name }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_OUTSIDE_LINKS: ${{ inputs.outside-links }}
        INPUT_NOT_BEFORE: ${{ inputs.not-before }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" run
