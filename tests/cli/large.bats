#!/usr/bin/env bats
# A file far larger than the memory used.

load ../helpers

@test "a 5 GiB file signs and verifies in under 32 MB" {
  need_program time
  latcrypt keygen -o alice
  truncate -s 5G large
  command time -f %M -o sign.kb "$LATCRYPT" sign -k alice.key large
  command time -f %M -o verify.kb "$LATCRYPT" verify -p alice.pub large
  (($(<sign.kb) * 1024 < 32000000 && $(<verify.kb) * 1024 < 32000000))
  flip large $(((5 << 30) - 1))
  run -1 latcrypt verify -p alice.pub large
}

@test "a 5 GiB file encrypts and decrypts in under 64 MB, however many threads there are" {
  need_program time
  latcrypt keygen -a mlkem768x25519 -o carol
  truncate -s 5G large
  set -o pipefail
  command time -f %M -o encrypt.kb "$LATCRYPT" encrypt -j 64 -r carol.pub large |
    command time -f %M -o decrypt.kb "$LATCRYPT" decrypt -j 64 -k carol.key | cmp - large
  (($(<encrypt.kb) * 1024 < 64000000 && $(<decrypt.kb) * 1024 < 64000000))
}
