#!/usr/bin/env bats
# scripts/layers, on a small tree of its own.

load ../helpers

setup() {
  enter_scratch
  git init -q
  for file in core/include/latcrypt/secret.h workflows/include/latcrypt/age.h core/primitives/{ct,sponge}.h \
    core/simd/families.h lab/kat/rsp.h cli/support/lab_options.h tests/core/fixtures.h; do
    write "$file"
  done
}

# write FILE [HEADER...]: a source that includes those, each given with its quotes or brackets.
write() {
  mkdir -p "$(dirname "$1")"
  printf '#include %s\n' '<vector>' "${@:2}" >"$1"
}

layers() { "$PROJECT/scripts/layers" "$PWD"; }

# refuses FILE HEADER MESSAGE
refuses() {
  write "$1" "$2"
  run -1 layers
  same "$output" "layers: $1:2: $3"
  rm "$1"
}

@test "includes that point down pass, and tests may include anything" {
  write core/batch/host.cpp '"core/simd/families.h"' '"latcrypt/secret.h"' '"generated/list.inc"'
  write formats/age/bech32.cpp '"core/primitives/ct.h"' '"latcrypt/secret.h"'
  write cli/commands/kat.cpp '"lab/kat/rsp.h"' '"cli/support/lab_options.h"' '"latcrypt/age.h"'
  write tests/core/any_test.cpp '"cli/support/lab_options.h"'
  run -0 layers
  same "$output" ""
}

@test "an include that points up or sideways is refused, however it is spelled" {
  local up="schemes may not include core/simd/families.h, which is in simd"
  refuses core/schemes/glp/family.cpp '"core/simd/families.h"' "$up"
  refuses core/schemes/glp/family.cpp '<core/simd/families.h>' "$up"
  refuses core/schemes/kem.h '"../simd/families.h"' \
    "found ../simd/families.h, wanted a path from the project's root, or latcrypt/NAME.h"
  refuses formats/key.cpp '"latcrypt/age.h"' "formats may not include latcrypt/age.h, which is in workflows-api"
  refuses formats/key.cpp '"core/primitives/sponge.h"' \
    "formats may not include core/primitives/sponge.h, which is in primitives"
  refuses cuda/kernels/glp.cu '"tests/core/fixtures.h"' "cuda may not include tests/core/fixtures.h"
  refuses cli/commands/sign.cpp '"lab/kat/rsp.h"' "cli may not include lab/kat/rsp.h, which is in lab"
  refuses cli/commands/sign.cpp '"cli/support/lab_options.h"' \
    "cli may not include cli/support/lab_options.h, which is in cli-lab"
}

@test "a folder without a row is refused" {
  write core/extras/thing.cpp
  run -1 layers
  same "$output" "layers: core/extras/thing.cpp: its folder has no row in scripts/layers"
}
