#!/usr/bin/env bash
# Runs a command with a Rust that can build for 64-bit Arm Linux, installing one if need be.
set -euo pipefail
target=aarch64-unknown-linux-gnu
version=1.94.0 # a compiler only takes the standard library of its own version

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    if command -v micromamba >/dev/null; then
        toolchain=$(cd "$(dirname "$0")/.." && pwd)/target/arm-rust
        [ -x "$toolchain/bin/cargo" ] ||
            micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
                rust=$version rust-std-$target=$version
        export PATH=$toolchain/bin:$PATH
    else
        rustup target add $target
    fi
fi
exec "$@"
