#!/usr/bin/env bats
# The x-net circuit under Verilator: the small designs, and one of the paper's.

load ../helpers

setup_file() {
  need_program verilator
  export XNET_BUILD=$BATS_FILE_TMPDIR/build
}

@test "the circuit gives polymul's products in the model's cycles" {
  run -0 "$PROJECT/scripts/xnet" simulate '^(toy|firesaber)'
  same "$(grep -c ': OK$' <<<"$output")" 7
}

@test "a planted fault fails the simulation" {
  cp -r "$PROJECT/lab/xnet" faulty
  sed -i 's/== 2) to_x/== 3) to_x/' faulty/xnet_lfsr.sv
  XNET_SOURCES=faulty run -1 "$PROJECT/scripts/xnet" simulate '^toy-(cyclic|prime)$'
  prints "toy-cyclic: 10 products: OK" "toy-prime: FAILED"
}

@test "the unified model takes its own rings, with their own operands" {
  run -0 latcrypt polymul --cycles --unified --ring-of sntrup761 --json
  same "$(jq -c '[.unified, .units, .accumulator_bits, .total]' <<<"$output")" '["with-saber",857,26,1713]'
  run -2 latcrypt polymul --cycles --unified --without-saber --ring-of saber
  fails_with "found x^256 + 1 modulo 8192, wanted a ring of ML-KEM, NTRU or NTRU Prime"
  run -2 latcrypt polymul --cycles --unified --ring-of ntruhrss701 - < <(jq -nc '{a: [range(701) | 2], b: [range(701)]}')
}
