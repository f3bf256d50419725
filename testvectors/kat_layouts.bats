#!/usr/bin/env bats
# Vector files of other projects, as they publish them.

load ../tests/helpers

LAYOUTS=$LATCRYPT_VECTORS/kat-layouts

# every_field_counts FILE IDLE OPTION...: the file passes, but not once a digit has changed in any
# field. IDLE is the pattern of the fields that take no part.
every_field_counts() {
  local file=$1 idle="^(count|COUNT|$2)\$" name changed=0 line=0 text texts
  shift 2
  latcrypt kat "$@" "$file"
  mapfile -t texts <"$file"
  for text in "${texts[@]}"; do
    line=$((line + 1))
    name=${text%%[ :]*}
    if [[ $text =~ ^[A-Za-z].*[\ :][0-9A-Fa-f]+$'\r'?$ && ! $name =~ $idle ]]; then
      sed -E "$line { s/[^0\r](\r?)\$/0\1/; t; s/0(\r?)\$/1\1/ }" "$file" >"line$line-$name"
      changed=$((changed + 1))
    fi
  done
  run ! latcrypt kat "$@" line*
  same "$file: $(grep -oP '^(latcrypt: error: )?\Kline\d+' <<<"$output" | sort -u | wc -l)" "$file: $changed"
  ((changed >= 2))
  rm line*
}

# records FILE FILTER: the text that jq makes of each case of an ACVP set, with its group's members.
records() {
  xzcat "$LATCRYPT_VECTORS/acvp/$1/internalProjection.json.xz" |
    jq -r "[.testGroups[] | del(.tests) + .tests[]] | $2 + \"\n\""
}

@test "every field counts in post-quantum-cryptography/KAT's files" {
  need_vectors
  for mode in det hedged; do
    for pair in raw:internal pure:pure hashed:prehash; do
      every_field_counts "$LAYOUTS/pqc/kat_MLDSA_44_${mode}_${pair%:*}.rsp" seed --interface "${pair#*:}"
    done
  done
  run -2 latcrypt kat "$LAYOUTS/pqc/kat_MLDSA_44_det_pure.rsp"
  says "latcrypt: hint: give --interface pure or prehash"
}

@test "every field counts in the files of Bouncy Castle, BoringSSL, OpenSSL and CAVP" {
  need_vectors
  for file in "$LAYOUTS"/{bc,bssl,ossl,cavp}/*; do
    every_field_counts "$file" KeyName
  done
}

@test "every field counts in their layouts for ML-KEM" {
  need_vectors
  local encapsulation='map(select(.function == "encapsulation"))[0]' decapsulation='map(select(.function == "decapsulation"))[0]'
  records ML-KEM-encapDecap-FIPS203 "$encapsulation"' | "entropy: \(.m)\npublic_key: \(.ek)\nresult: pass\nciphertext: \(.c)\nshared_secret: \(.k)\n"' >boring
  records ML-KEM-encapDecap-FIPS203 "$encapsulation"' | "Kem = \(.parameterSet)\nEntropy = \(.m)\nEncodedPublicKey = \(.ek)\nCiphertext = \(.c)\nOutput = \(.k)\n"' >open
  records ML-KEM-encapDecap-FIPS203 "$decapsulation"' | "ek = \(.ek)\ndk = \(.dk)\nc = \(.c)\nk = \(.k)\n"' | grep -v ^dk >bouncy
  every_field_counts boring none
  every_field_counts open none
  run -2 latcrypt kat bouncy
  says "latcrypt: error: bouncy: line 1: found no secret key, and no randomness, wanted a whole record"
}

@test "every field counts in their layouts for signing and verifying" {
  need_vectors
  local good='map(select(.testPassed and .preHash == "pure" and .context != ""))[0]'
  records ML-DSA-sigVer-FIPS204 "$good"' | "PublicKeyRaw = k:\(.parameterSet):\(.pk)\n\nVerify-Message-Public = \(.parameterSet):k
Input = \(.message)\nOutput = \(.signature)\nCtrl = message-encoding:1\nCtrl = hexcontext-string:\(.context)\n"' >open
  every_field_counts open none
  echo "Result = VERIFY_ERROR" | cat <(head -n -2 open) - >refused
  run -1 latcrypt kat refused
  says "refused: line 3: FAILED (a bad signature was not refused)"
  sed -n 's/^sk =/sk:/p; s/^msg =/message:/p; s/^sm =/signature:/p; /^context/q' "$LAYOUTS/bc/mldsa44.rsp" >boring
  every_field_counts boring none --interface internal
}

@test "an unknown field is an error, and so is round-3 Dilithium" {
  need_vectors
  run -2 latcrypt kat - < <(sed '/^ss = /a tag = 00' "$LAYOUTS/bc/mlkem512.rsp")
  fails_with '-: count 0: found the unknown field "tag", wanted only what this kind of record checks'
  run -2 latcrypt kat - <"$LAYOUTS/dpy/PQCsignKAT_Dilithium2.rsp"
  fails_with "-: found vectors of round-3 Dilithium, wanted ML-DSA"
  run -2 latcrypt kat - < <(tail -n +2 "$LAYOUTS/dpy/PQCsignKAT_Dilithium2.rsp")
  fails_with "-: found vectors of round-3 Dilithium, wanted ML-DSA"
  run -1 latcrypt kat -a ml-kem-512 - < <(grep -v '^#' "$LAYOUTS/kpy/PQCkemKAT_1632.rsp")
  says "latcrypt: hint: every case of - failed; round-3 Kyber has the sizes of ML-KEM, and other answers"
}

@test "nothing among NIST's sets is skipped" {
  need_vectors
  run -0 latcrypt kat -q "$LATCRYPT_VECTORS/acvp"
  prints "1819 passed, 0 failed, 0 skipped"
  run -0 latcrypt kat "$LAYOUTS/go"
  [[ $output == *" passed, 0 failed, 0 skipped" ]]
}

@test "lengths in bits and Monte Carlo tests pass, and fail with another answer" {
  need_vectors
  for file in "$LAYOUTS"/nist/*; do
    jq 'del(.testGroups[] | select(.testType == "LDT"))' "$file" >good.json
    run -0 latcrypt kat good.json
    local count=${output%% *}
    run -1 latcrypt kat <(jq '(.testGroups[].tests[] | .md, .resultsArray[-1]?.md | strings) |= (if startswith("0") then "1" else "0" end) + .[1:]' good.json)
    says "0 passed, $count failed, 0 skipped"
  done
}

@test "CAVP's Monte Carlo files agree with ACVP's" {
  need_vectors
  jq -r '.testGroups[] | select(.testType == "MCT") | "[Minimum Output Length (bits) = \(.minOutLen)]\n[Maximum Output Length (bits) = \(.maxOutLen)]\n",
    (.tests[0] | "Msg = \(.msg)\n", (.resultsArray[:3] | to_entries[] | "COUNT = \(.key)\nOutputlen = \(.value.outLen)\nOutput = \(.value.md)\n"))' \
    "$LAYOUTS/nist/SHAKE-128-1.0.json" >monte.rsp
  every_field_counts monte.rsp none -a shake128
}

@test "large data is hashed in constant memory" {
  local size=$((200 << 20))
  jq -n --arg md "$(yes abc | head -c $size | openssl dgst -sha3-256 -binary | hex)" '{algorithm: "SHA3-256", testGroups: [{tgId: 1, testType: "LDT",
    tests: [{tcId: 1, $md, largeMsg: {content: "6162630A", contentLength: 32, fullLength: '$((8 * size))', expansionTechnique: "repeating"}}]}]}' >large.json
  run -0 capped kat large.json
  run -1 latcrypt kat <(jq '.testGroups[].tests[].largeMsg.fullLength = 32' large.json)
}

@test "SLH-DSA's sigVer agrees with OpenSSL" {
  need_openssl
  printf message >message
  for set in SLH-DSA-SHA2-128f SLH-DSA-SHAKE-192f; do
    openssl genpkey -algorithm "$set" -out key
    openssl pkeyutl -sign -inkey key -in message -pkeyopt hexcontext-string:0102 -out pure
    openssl pkeyutl -sign -inkey key -in message -pkeyopt message-encoding:0 -out internal
    jq -n --arg parameterSet "$set" --arg pk "$(openssl pkey -in key -pubout -outform DER | tail -c +19 | hex)" \
      --rawfile pure <(hex pure) --rawfile internal <(hex internal) --arg message "$(hex message)" '
      {$pk, $message, tcId: 1, testPassed: true} | [., . + {tcId: 2, message: "00", testPassed: false}] |
      {algorithm: "SLH-DSA", mode: "sigVer", testGroups: [
        {tgId: 1, $parameterSet, signatureInterface: "external", preHash: "pure", tests: map(. + {signature: $pure, context: "0102"})},
        {tgId: 2, $parameterSet, signatureInterface: "internal", tests: map(. + {signature: $internal})}]}' >set.json
    run -0 latcrypt kat set.json
    prints "4 passed, 0 failed, 0 skipped"
    run -1 latcrypt kat <(jq '.testGroups[].tests[].testPassed |= not' set.json)
    says "0 passed, 4 failed, 0 skipped"
  done
}
