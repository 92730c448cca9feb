# Tests every push on all three systems. A tag such as v2.0.0 also gets a draft release.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # Not the newest Ubuntu, since a bundle needs a glibc as new as the one that built it.
        os: &systems [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - &checkout
        uses: actions/checkout@v5
      - &python
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - &qt-libraries
        name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/bootstrap.py system
      - run: python packaging/bootstrap.py test

  bundle:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: *systems
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - *checkout
      - *python
      - *qt-libraries
      - run: python packaging/bootstrap.py bundle
      - name: Try the bundle
        env:
          VENV_PYTHON: ${{ runner.os == 'Windows' && '.venv/Scripts/python' || '.venv/bin/python' }}
        run: $VENV_PYTHON -m tests.tools.try_bundle
      - uses: actions/upload-artifact@v5
        with:
          name: bundle-${{ runner.os }}
          path: dist/*.zip
          if-no-files-found: error

  release:
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - *checkout
      - *python
      - name: Build the wheel, and check that the tag names its version
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          test -f "dist/gridwright-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file docs/upgrading.md
