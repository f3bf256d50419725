#!/usr/bin/env bats
# Known answers: published digests, which a bare clone can check, and public vector sets.

load ../tests/helpers

# acvp SET [FILE]: unpacks one file of a set, and prints its name.
acvp() {
  local file=${2:-internalProjection}
  xzcat "$LATCRYPT_VECTORS/acvp/$1/$file.json.xz" >"$1-$file.json"
  echo "$1-$file.json"
}

# change FILE PATH: the first hex digit of one member, in the file's first case.
change() {
  jq ".testGroups[0].tests[0].$2 |= (if startswith(\"0\") then \"1\" else \"0\" end) + .[1:]" "$1"
}

@test "every CPU back end reproduces the published digests of 100 records" {
  local name digest drbg simd
  while IFS=$'\t' read -r name digest drbg _; do
    for simd in $(simd_levels); do
      LATCRYPT_SIMD=$simd latcrypt kat --generate "$name" --drbg "$drbg" >out.rsp
      same "$name $(sed '1,2d;$d' out.rsp | sha256sum)" "$name $digest  -"
    done
    echo "$name" >>checked
  done < <(tail -n +2 "$PROJECT/testvectors/digests.tsv")
  same "$(sort -u checked)" "$(lattice_sets | jq -r .name | sort)"
}

@test "the vectors of NTRU-MLS, NTRUEncrypt and GLP pass on every CPU back end, and a changed or unknown one does not" {
  local simd vectors=$PROJECT/testvectors/schemes.json
  for simd in $(simd_levels); do
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "$vectors"
    prints "106 passed, 0 failed, 0 skipped"
  done
  jq '{ntru_mls: .ntru_mls[:3], ntruencrypt: .ntruencrypt[:2], ntruencrypt_libntru: .ntruencrypt_libntru[:1],
      void_attempt: [.void_attempt[0] | .set = "other"]} |
    .ntru_mls[0].message = "00" | .ntru_mls[1].seed = .ntru_mls[2].seed |
    .ntruencrypt[0].coins = .ntruencrypt[1].coins | .ntruencrypt_libntru[0].cases[0].plaintext = "00"' \
    "$vectors" >changed.json
  run -1 latcrypt kat changed.json
  prints 'changed.json: ntru_mls 0: FAILED ("sig_sha256" differs)' \
    'changed.json: ntru_mls 1: FAILED ("pk_sha256" differs)' \
    'changed.json: ntruencrypt 0: FAILED ("ct_sha256" differs)' \
    'changed.json: ntruencrypt_libntru 0 case 0: FAILED ("plaintext" differs)' \
    'changed.json: void_attempt 0: SKIPPED (the parameter set "other" is not supported)' \
    "4 passed, 4 failed, 1 skipped"
}

@test "those vectors pass on a real GPU" {
  run latcrypt kat --device gpu "$PROJECT/testvectors/schemes.json"
  if [[ $output == *"no usable GPU"* ]]; then
    skip "there is no GPU"
  fi
  same "$status" 0
  prints "106 passed, 0 failed, 0 skipped"
}

@test "all 615 ACVP ML-DSA cases pass on every CPU back end" {
  need_vectors
  local keys prompt answers verdicts simd
  keys=$(acvp ML-DSA-keyGen-FIPS204)
  prompt=$(acvp ML-DSA-sigGen-FIPS204 prompt)
  answers=$(acvp ML-DSA-sigGen-FIPS204 expectedResults)
  verdicts=$(acvp ML-DSA-sigVer-FIPS204)
  for simd in $(simd_levels); do
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "$keys" "$verdicts"
    prints "255 passed, 0 failed, 0 skipped"
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "$prompt" --expected "$answers"
    prints "360 passed, 0 failed, 0 skipped"
  done
}

@test "all 240 ACVP ML-KEM cases and the X-Wing vectors pass on every CPU back end" {
  need_vectors
  local keys exchanges simd
  keys=$(acvp ML-KEM-keyGen-FIPS203)
  exchanges=$(acvp ML-KEM-encapDecap-FIPS203)
  for simd in $(simd_levels); do
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "$keys" "$exchanges"
    prints "240 passed, 0 failed, 0 skipped"
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "$LATCRYPT_VECTORS/xwing/test-vectors.json"
    prints "6 passed, 0 failed, 0 skipped"
  done
}

@test "the files of NTRU, NTRU Prime and Saber pass, in both patterns" {
  need_vectors
  local file count=0
  for file in "$LATCRYPT_VECTORS"/kat/{ntru,ntruprime,ntruprime-one-shot,saber}/*.rsp.xz; do
    count=$((count + 1))
    xzcat "$file" >"$count.rsp"
  done
  run -0 latcrypt kat ./*.rsp
  prints "190 passed, 0 failed, 0 skipped"
  xzcat "$LATCRYPT_VECTORS/kat/ntruprime/sntrup653.rsp.xz" | cmp - <(latcrypt kat --generate sntrup653 --count 10)
}

@test "every listed digest of NTRU, NTRU Prime and Saber is reproduced" {
  need_vectors
  local name drbg count digest checked=0
  while IFS=$'\t' read -r name drbg count digest _; do
    latcrypt kat --generate "$name" --count "$count" --drbg "${drbg/standard/per-word}" >out.rsp
    same "$name $(sed '1,2d;$d' out.rsp | sha256sum)" "$name $digest  -"
    checked=$((checked + 1))
  done < <(grep -v -e ^scheme -e ^falcon "$LATCRYPT_VECTORS/kat/digests.tsv")
  same "$checked" 57
}

@test "a changed KEM answer of each kind fails, by name" {
  need_vectors
  local exchanges
  exchanges=$(acvp ML-KEM-encapDecap-FIPS203)
  change "$exchanges" c >c.json
  change "$exchanges" k >k.json
  jq '.testGroups |= map(select(.function == "decapsulation"))' "$exchanges" >opening.json
  change opening.json k >opened.json
  jq '.testGroups |= map(select(.function | endswith("KeyCheck"))) |
    .testGroups[].tests[].testPassed |= not' "$exchanges" >checks.json
  jq '.[1].ss = .[0].ss' "$LATCRYPT_VECTORS/xwing/test-vectors.json" >xwing.json
  latcrypt kat --generate saber --count 1 | sed '/^ss = /y/0123456789/1234567890/' >saber.rsp
  run -1 latcrypt kat c.json k.json opened.json checks.json xwing.json saber.rsp
  says 'c.json: tgId 1 tcId 1: FAILED ("c", the ciphertext, differs)'
  says 'k.json: tgId 1 tcId 1: FAILED ("k", the shared secret, differs)'
  says 'opened.json: tgId 4 tcId 76: FAILED ("k", the shared secret, differs)'
  says 'xwing.json: vector 1 exchange: FAILED ("ss", the shared secret, differs)'
  says 'saber.rsp: count 0: FAILED ("ss", the shared secret, differs)'
  [[ ${lines[-1]} == *" passed, 65 failed, 0 skipped" ]]
}

@test "all 964 ACVP SHA-3 and SHAKE cases pass on every CPU back end" {
  need_vectors
  local set simd files=()
  for set in SHA3-{224,256,384,512}-2.0 SHAKE-{128,256}-1.0; do
    files+=("$(acvp "$set")")
  done
  for simd in $(simd_levels); do
    LATCRYPT_SIMD=$simd run -0 latcrypt kat "${files[@]}"
    prints "964 passed, 0 failed, 0 skipped"
  done
}

@test "Falcon's round-3 files pass, and so do the padded ones" {
  need_vectors
  local name
  for name in falcon-{,padded-}{512,1024}; do
    xzcat "$LATCRYPT_VECTORS/kat/falcon/$name.rsp.xz" >"$name.rsp"
    run -0 latcrypt kat "$name.rsp"
    prints "100 passed, 0 failed, 0 skipped"
  done
  latcrypt kat --generate falcon-512 | cmp - falcon-512.rsp

  head -n 11 falcon-padded-512.rsp | sed '/^sm = /s/^\(.\{200\}\)..../\10000/' >changed.rsp
  run -1 latcrypt kat changed.rsp
  says 'changed.rsp: count 0: FAILED ("sm", the signature, differs)'
}

@test "a changed ACVP answer of each kind fails, by name" {
  need_vectors
  change "$(acvp ML-DSA-keyGen-FIPS204)" pk >pk.json
  change "$(acvp ML-DSA-keyGen-FIPS204)" sk >sk.json
  change "$(acvp SHA3-256-2.0)" md >md.json
  jq '.testGroups[0].tests[0].testPassed |= not' "$(acvp ML-DSA-sigVer-FIPS204)" >verdict.json
  run -1 latcrypt kat pk.json sk.json md.json verdict.json
  says 'pk.json: tgId 1 tcId 1: FAILED ("pk", the public key, differs)'
  says 'sk.json: tgId 1 tcId 1: FAILED ("sk", the secret key, differs)'
  says 'md.json: tgId 1 tcId 19: FAILED ("md" differs)'
  says 'verdict.json: tgId 1 tcId 1: FAILED ("testPassed" differs)'
  [[ ${lines[4]} == *" passed, 4 failed, 0 skipped" ]]

  change "$(acvp ML-DSA-sigGen-FIPS204 expectedResults)" signature >answers.json
  run -1 latcrypt kat - --expected answers.json <"$(acvp ML-DSA-sigGen-FIPS204 prompt)"
  prints '-: tgId 1 tcId 1: FAILED ("signature" differs)' "359 passed, 1 failed, 0 skipped"
}
