#!/usr/bin/env bats
# Other implementations' keys, from the public vectors.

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

@test "every Falcon key loads, belongs to its certificate, and signs" {
  need_vectors
  count=0
  echo hello >note
  while read -r file certificate; do
    latcrypt convert --to raw --public -f -o public "$LATCRYPT_VECTORS/x509/$file"
    grep -qF "$(hex -j 1 public)" <(der_in_hex "$LATCRYPT_VECTORS/x509/$certificate")
    latcrypt convert --to pem --public -f -o k.pub "$LATCRYPT_VECTORS/x509/$file"
    latcrypt sign -k "$LATCRYPT_VECTORS/x509/$file" note
    latcrypt verify -p k.pub note
    count=$((count + 1))
  done < <(awk -F '\t' '$2 ~ /Falcon/ { print $1, $5 }' "$LATCRYPT_VECTORS/x509/keys.tsv")
  same "$count" 4
}

@test "Bouncy Castle's Falcon keys come back byte for byte through our layout" {
  need_vectors
  for key in "$LATCRYPT_VECTORS"/x509/hackathon/bc-r5/falcon-{512-1.3.9999.3.11,1024-1.3.9999.3.14}_priv.der; do
    latcrypt convert --to der "$key" | latcrypt convert --to bc -f -o back.pem -
    # Theirs may also carry the public key outside privateKey, so that field alone is compared.
    grep -qF "$(der_in_hex back.pem | cut -c 15-)" <(hex "$key")
  done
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
