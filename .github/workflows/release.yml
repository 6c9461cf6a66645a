name: Release

# Obsidian finds a release by a tag that equals the manifest's version, with no leading "v".
on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write
  id-token: write
  attestations: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: .ci/run
      - run: npm run check-catalogue
      - run: npm run package -- "$GITHUB_REF_NAME"
      - uses: actions/attest@v4
        with:
          subject-path: release/*
      - run: gh release create "$GITHUB_REF_NAME" release/* --title "$GITHUB_REF_NAME" --generate-notes --draft
        env:
          GH_TOKEN: ${{ github.token }}
