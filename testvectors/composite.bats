#!/usr/bin/env bats
# Composite ML-DSA: the draft's vectors, and the commands.

load ../tests/helpers

@test "the draft's signatures verify by both halves, and its keys load and sign" {
  need_vectors
  xzcat "$LATCRYPT_VECTORS/composite/testvectors.json.xz" >vectors.json
  jq -r .m vectors.json | base64 -d >m
  context=$(jq -r '.ctx | @base64d' vectors.json)
  while read -r -a values; do
    for name in certificate public secret pkcs8 signature bound; do
      echo "${values[0]}" >$name
      values=("${values[@]:1}")
    done
    set=$(latcrypt inspect --json certificate | jq -r .algorithm)
    echo "$set" >>sets
    latcrypt verify -q -p certificate -s signature m
    latcrypt verify -q -p public -s bound --context "$context" m
    run -1 latcrypt verify -p certificate -s bound m
    base64 -d signature >m.sig
    for offset in 5 $(($(stat -c %s m.sig) - 5)); do
      flip m.sig $offset
      run -1 latcrypt verify -p certificate m
      flip m.sig $offset
    done
    latcrypt sign -q -f -k pkcs8 --context "$context" m
    latcrypt verify -q -p certificate --context "$context" m
    latcrypt convert --to json -a "$set" secret | latcrypt convert --to der - | cmp - <(base64 -d pkcs8)
  done < <(jq -r '.tests[] | select(.tcId | startswith("id-MLDSA")) | "\(.x5c) \(.pk) \(.sk) \(.sk_pkcs8) \(.s) \(.sWithContext)"' vectors.json)
  same "$(sort sets)" "$(latcrypt algorithms --json | jq -r '.name | select(startswith("mldsa"))' | sort)"
}

@test "fresh keys of each classical kind sign files, manifests and jobs" {
  mkdir tree && echo a >tree/a
  for set in mldsa44-rsa2048-{pss,pkcs15}-sha256 mldsa65-ecdsa-{p256,bp256}-sha512 mldsa87-{ecdsa-p521-sha512,ed448-shake256}; do
    latcrypt keygen -q -f -a "$set" -o k
    latcrypt convert --to pem k.key | cmp - k.key
    latcrypt batch sign -q -f -k k.key --manifest manifest tree
    latcrypt batch verify -q -p k.pub --manifest manifest
    jq -nc --arg algorithm "$set" '{op: "keygen", $algorithm}' | latcrypt batch jobs -q >pair
    jq -c --arg algorithm "$set" '{op: "sign", $algorithm, secret_key, message: "YQo=", context: "eA=="}' pair |
      latcrypt batch jobs -q | jq -r .signature >signature
    latcrypt verify -q -p <(jq -r .public_key pair) --context x -s signature tree/a
  done
  run -0 latcrypt selftest -a mldsa44-ecdsa-p256-sha256 --count 20
}

@test "half a signature is none, and a composite has no other mode" {
  echo a >m
  latcrypt keygen -q -a mldsa44-ed25519-sha512 -o k
  latcrypt sign -q -k k.key --format raw m
  head -c 2420 m.sig >half
  run -1 latcrypt verify -p k.pub -s half m
  run -1 latcrypt verify -p <(latcrypt convert --to raw k.pub | head -c 1312) -s half m
  run -2 latcrypt sign -k k.key --prehash sha512 m
  fails_with "mldsa44-ed25519-sha512 has its own pre-hash"
  run -2 latcrypt sign -k k.key --deterministic m
  run -2 latcrypt keygen -a mldsa44-ed25519-sha512 --seed "$(seed 1)" -o seeded
  run -2 latcrypt kat --generate mldsa44-ed25519-sha512
}
