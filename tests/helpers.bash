# Shared by every bats file.
#
#   LATCRYPT              the binary (default: build/latcrypt)
#   LATCRYPT_VECTORS      the folder of public test vectors
#   LATCRYPT_OPENSSL      OpenSSL 3.5 or later (default: the one on PATH)
#   LATCRYPT_AGE          age 1.3 or later, with age-keygen beside it (default: the one on PATH)
#   LATCRYPT_REQUIRE_ALL  1 makes a test fail where it would skip for want of those

bats_require_minimum_version 1.5.0

PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
LATCRYPT=$(realpath "${LATCRYPT:-$PROJECT/build/latcrypt}")
LATCRYPT_VECTORS=${LATCRYPT_VECTORS:+$(realpath -m "$LATCRYPT_VECTORS")}
BUILD=$(dirname "$LATCRYPT")
export PROJECT BUILD LATCRYPT LATCRYPT_VECTORS

latcrypt() { "$LATCRYPT" "$@"; }
make_dump() { "$BUILD/make-dump" "$@"; }
openssl() { command "${LATCRYPT_OPENSSL:-openssl}" "$@"; }
age() { command "${LATCRYPT_AGE:-age}" "$@"; }
age_keygen() { command "${LATCRYPT_AGE:-age}-keygen" "$@"; }

# latcrypt, within 128 MiB, unless it is to run under ASan, which needs far more.
capped() ({ [ -n "${ASAN_OPTIONS:-}" ] || ulimit -d $((128 << 10)); } && timeout 60 "$LATCRYPT" "$@" --device cpu -j 2)

# The parameter sets but the composites, which have tests of their own, as JSON.
lattice_sets() { latcrypt algorithms --json | grep -v '"name":"mldsa'; }

# Values of LATCRYPT_SIMD that give different back ends on this processor.
simd_levels() { echo portable avx2 "$(grep -om 1 avx512 /proc/cpuinfo | head -n 1)"; }

# names_of KIND: those of that kind.
names_of() { lattice_sets | jq -r --arg kind "$1" 'select(.kind == $kind).name'; }

# Every test starts in an empty folder of its own.
enter_scratch() {
  mkdir "$BATS_TEST_TMPDIR/work"
  cd "$BATS_TEST_TMPDIR/work" || return
}

setup() { enter_scratch; }

# The same, with the key pairs alice and bob and the file note.txt.
enter_scratch_with_keys() {
  enter_scratch
  latcrypt keygen -q -o alice --seed "$(seed 0)"
  latcrypt keygen -q -o bob --seed "$(seed 1)"
  echo "pay 10 to carol" >note.txt
}

# The same, with the hybrid encryption keys carol and dave and the file note.txt.
enter_scratch_with_recipients() {
  enter_scratch
  latcrypt keygen -q -a mlkem768x25519 -o carol
  latcrypt keygen -q -a mlkem768x25519 --format age -o dave
  echo "pay 10 to carol" >note.txt
}

# seed N: 32 bytes in hex.
seed() { printf '%064x' "$1"; }

missing() {
  if [ "${LATCRYPT_REQUIRE_ALL:-}" = 1 ]; then
    echo "required, but $1" >&2
    return 1
  fi
  skip "$1"
}

need_vectors() {
  [ -d "$LATCRYPT_VECTORS" ] || missing "LATCRYPT_VECTORS names no folder of public vectors"
}

need_openssl() {
  openssl list -signature-algorithms 2>/dev/null | grep -q ML-DSA-65 ||
    missing "neither LATCRYPT_OPENSSL nor PATH has OpenSSL 3.5 or later"
}

need_age() {
  age_keygen -pq >/dev/null 2>&1 || missing "neither LATCRYPT_AGE nor PATH has age 1.3 or later"
}

need_program() {
  type -P "$1" >/dev/null || missing "$1 is not installed"
}

# same ACTUAL EXPECTED
same() {
  [ "$1" = "$2" ] && return
  printf 'expected:\n%s\nactual:\n%s\n' "$2" "$1" >&2
  return 1
}

# prints LINE...: the last `run` printed exactly these lines.
prints() { same "${output-}" "$(printf '%s\n' "$@")"; }

# says LINE: the last `run` printed this line among others.
says() { grep -qxF -- "$1" <<<"${output-}" || same "${output-}" "... $1 ..."; }

# fails_with MESSAGE: the last `run` printed this error and no other.
fails_with() { same "$(grep '^latcrypt: error: ' <<<"${output-}")" "latcrypt: error: $1"; }

# holds NAME...: the current folder has exactly these files, so no temporary one is left.
holds() { same "$(find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort)" "$(printf '%s\n' "$@")"; }

# code_in PAGE LANGUAGE: the fenced blocks of a Markdown page of the project.
code_in() {
  local fence=$'\x60\x60\x60'
  sed -n "/^$fence$2\$/,/^$fence/{/^$fence/!p}" "$PROJECT/$1"
}

hex() { od -An -v -tx1 "$@" | tr -d ' \n'; }
unhex() { tr a-f A-F <<<"$1" | basenc --base16 -d; }

# flip FILE OFFSET: changes one bit.
flip() {
  unhex "$(printf '%02x' $((0x$(hex -j "$2" -N 1 "$1") ^ 1)))" |
    dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
