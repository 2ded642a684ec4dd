#!/usr/bin/env bash
# Builds the archives to hand out, with their checksums, into dist/.
# Usage: dist.sh [check]      With `check`, only type-checks each system, macOS too.
# docs/systems.md lists the compilers that this needs.
set -euo pipefail
cd "$(dirname "$0")/.."

export CC_aarch64_unknown_linux_musl=aarch64-linux-musl-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_LINKER=aarch64-linux-gnu-gcc
targets=(x86_64-unknown-linux-musl aarch64-unknown-linux-musl x86_64-pc-windows-gnu)

# Windows has no yapp.
packages_for() {
    packages=(--workspace)
    if [[ $1 == *windows* ]]; then packages+=(--exclude yapp); fi
}

if [[ ${1-} == check ]]; then
    # Nothing is linked, so the C code needs no compiler for macOS.
    export CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true
    for target in "${targets[@]}" aarch64-apple-darwin; do
        packages_for "$target"
        cargo clippy --locked --target "$target" "${packages[@]}" -- -D warnings
    done
    exit
fi

version=$(cargo pkgid -p server | sed 's/.*[#@]//')
rm -rf dist
mkdir dist
for target in "${targets[@]}"; do
    packages_for "$target"
    CARGO_PROFILE_RELEASE_STRIP=symbols cargo build --locked --release --target "$target" "${packages[@]}"
    built=${CARGO_TARGET_DIR:-target}/$target/release
    system=linux
    if [[ $target == *windows* ]]; then system=windows; fi
    name=parlor-$version-$system-${target%%-*}
    mkdir "dist/$name"
    cp -r README.md CHANGELOG.md LICENSE docs "dist/$name"
    if [[ $system == windows ]]; then
        cp "$built"/{gameserver,gameclient,gamebot}.exe "dist/$name"
        (cd dist && zip -qr "$name.zip" "$name")
    else
        cp "$built"/{gameserver,gameclient,gamebot,yapp} "dist/$name"
        tar -C dist --owner=0 --group=0 -czf "dist/$name.tar.gz" "$name"
    fi
    rm -r "dist/${name:?}"
done
(cd dist && sha256sum parlor-* | tee SHA256SUMS)
