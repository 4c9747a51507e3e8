# The tests, on all three systems. The release workflow calls this one first.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, host: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, host: aarch64-unknown-linux-gnu }
          - { runner: macos-15, host: aarch64-apple-darwin }
          - { runner: windows-2025, host: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      AWS_LC_SYS_PREBUILT_NASM: "1"
      HOST: ${{ matrix.host }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Use the Rust that Cargo.toml names
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$rust-$HOST" --profile minimal --component clippy
          rustup default "$rust-$HOST"

      - run: cargo clippy --locked -- -D warnings

      - run: cargo test --locked
        if: runner.os != 'Windows'

      # The Rust tests are written for Unix.
      - name: Drive the binary on Windows
        if: runner.os == 'Windows'
        run: |
          cargo build --locked
          python scripts/check_windows.py --reach target/debug/reach.exe
