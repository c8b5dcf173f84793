# Builds the command and the wheel for each system, and the static page. A tag also gets a draft release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        # The oldest Linux that is offered, since a binary needs the glibc that it was built with.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup default stable
      - run: release/binary
      - run: release/wheel
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          sprague solve nim 3 6 9
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.whl

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: release/site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist/*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: [native, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
