#!/usr/bin/env bats
# Other implementations' ML-DSA keys, from the public vectors.

load ../tests/helpers

# rows VERDICT: file, form and certificate of each such ML-DSA key.
rows() {
  awk -F '\t' -v verdict="$1" '$2 ~ /ML-DSA/ && $4 == verdict { print $1, $3, $5 }' \
    "$LATCRYPT_VECTORS/x509/keys.tsv"
}

der_in_hex() {
  if grep -qa -- -----BEGIN "$1"; then grep -v -- ----- "$1" | base64 -di | hex; else hex "$1"; fi
}

@test "every valid key loads, and its public key is the one in its certificate" {
  need_vectors
  count=0
  while read -r file form certificate; do
    key=$LATCRYPT_VECTORS/x509/$file
    same "$file $(latcrypt inspect --json "$key" | jq -r .form)" "$file $form"
    latcrypt convert --to raw --public -f -o public "$key"
    grep -qF "00$(hex public)" <(der_in_hex "$LATCRYPT_VECTORS/x509/$certificate")
    count=$((count + 1))
  done < <(rows valid)
  ((count >= 78))
}

@test "every inconsistent key is refused" {
  need_vectors
  count=0
  while read -r file _; do
    run -2 latcrypt sign -k "$LATCRYPT_VECTORS/x509/$file" -o out /dev/null
    holds ""
    count=$((count + 1))
  done < <(rows inconsistent)
  ((count >= 3))
}

@test "a HashML-DSA key signs only with --prehash sha512, even after conversion" {
  need_vectors
  read -r file _ < <(rows valid | grep with-sha512)
  latcrypt convert --to pem -o k.key "$LATCRYPT_VECTORS/x509/$file"
  latcrypt convert --to pem --public -o k.pub k.key
  echo hello >note
  run -2 latcrypt sign -k k.key note
  fails_with "k.key: this key signs only sha512 pre-hashes"
  latcrypt sign -k k.key --prehash sha512 note
  latcrypt verify -p k.pub note
}
