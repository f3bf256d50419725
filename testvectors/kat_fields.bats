#!/usr/bin/env bats
# kat checks every field: in each layout, no record passes with one changed, dropped or added.

load ../tests/helpers

# Those that latcrypt-kat(1) says take no part.
IDLE='vsId revision isSample tgId tcId testType deferred reason mctVersion minOutLen maxOutLen
  salsa_key attempt made_by'

# vary FILE [SPARE...]: writes each variant of the JSON to variants/. The spare members may be
# dropped, since they are defaults or repeat what others say.
vary() {
  local name text
  rm -rf variants
  mkdir variants
  while read -r name text; do
    echo "$text" >"variants/$name"
  done < <(jq -r --arg idle "$IDLE" --arg spare "${*:2}" '
    def among($names): .[-1] | IN($names | splits("\\s+"));
    def other: if type == "boolean" then not elif type == "number" then . + 8
      elif . == "" then "00" else (if startswith("0") then "1" else "0" end) + .[1:] end;
    def variant($kind; $path): "\($kind)-\($path | join(".")) \(tojson)";
    (path(.. | scalars) | select(among($idle) | not)) as $path |
      (setpath($path; getpath($path) | other) | variant("changed"; $path)),
      (select(getpath($path) | type == "string" and . != "") | setpath($path; "") | variant("emptied"; $path)),
      (select($path | among($spare) | not) | delpaths([$path]) | variant("dropped"; $path)),
      (setpath($path[:-1] + ["more"]; "00") | variant("added"; $path[:-1]))' "$1")
}

# none_pass ARGUMENT...: of the files among them, each has a case that does not pass.
none_pass() {
  run ! latcrypt kat --force --junit results.xml "$@"
  same "$(grep -c '<testsuite name="variants/' results.xml)" "$(find variants -type f | wc -l)"
  same "$(grep 'failures="0" skipped="0"' results.xml)" ""
}

# strict FILE [SPARE...]: the file passes, and none of its variants.
strict() {
  latcrypt kat "$1"
  vary "$@"
  none_pass variants/*
}

# layouts FILE: the set cut down to one good case, on a line, for each kind of group.
layouts() {
  xzcat "$LATCRYPT_VECTORS/acvp/$1.json.xz" | jq -c '
    (.testGroups | unique_by(del(.tgId, .parameterSet, .tests))[]) as $group |
    .testGroups = [$group | .tests |= [first(.[] | select(.testPassed != false))]]'
}

@test "every member of an ACVP projection counts" {
  need_vectors
  local set layout spare count=0
  for set in ML-DSA-{keyGen,sigVer}-FIPS204 ML-KEM-{keyGen,encapDecap}-FIPS203 SHA3-256-2.0 SHAKE-128-1.0; do
    while read -r layout; do
      echo "$layout" >case.json
      spare=$(jq -r '.mode as $mode | .testGroups[0] | {
        encapsulation: "dk", encapsulationKeyCheck: "dk", decapsulation: "ek", decapsulationKeyCheck: "ek"
        }[.function // ""] // if $mode != "sigVer" then "" else ["sk",
          (select(.externalMu | not) | "externalMu"), (select(.preHash != "preHash") | "preHash hashAlg"),
          (select(.signatureInterface == "internal") | "signatureInterface"),
          (select(.tests[0].context == "") | "context")] | join(" ") end' case.json)
      strict case.json "$spare"
      count=$((count + 1))
    done < <(layouts "$set/internalProjection")
  done
  same "$count" 13
}

@test "every member of an ACVP prompt and of its response counts" {
  need_vectors
  local layout file count=0
  xzcat "$LATCRYPT_VECTORS/acvp/ML-DSA-sigGen-FIPS204/expectedResults.json.xz" >all.json
  while read -r layout; do
    echo "$layout" >prompt.json
    jq --argjson id "$(jq '.testGroups[0].tests[0].tcId' prompt.json)" \
      '.testGroups |= map(.tests |= map(select(.tcId == $id)) | select(.tests != []))' all.json >response.json
    latcrypt kat prompt.json --expected response.json
    vary prompt.json "$(jq -r '.testGroups[0] | [(select(.externalMu == false) | "externalMu"),
      (select(.preHash == "pure") | "preHash"), (select(.signatureInterface == "internal") | "signatureInterface"),
      (select(.tests[0].context == "") | "context")] | join(" ")' prompt.json)"
    for file in variants/*; do
      run ! latcrypt kat "$file" --expected response.json
    done
    count=$((count + 1))
  done < <(layouts ML-DSA-sigGen-FIPS204/prompt)
  same "$count" 8
  vary response.json algorithm mode
  for file in variants/*; do
    run ! latcrypt kat prompt.json --expected "$file"
  done
}

@test "a projection serves as the response to its prompt, and cannot add a parameter" {
  need_vectors
  layouts ML-DSA-sigVer-FIPS204/internalProjection | grep '"pure"' >whole.json
  jq 'del(.testGroups[] | .externalMu, (.tests[] | .sk, .hashAlg, .testPassed))' whole.json >prompt.json
  latcrypt kat prompt.json --expected whole.json
  jq 'del(.testGroups[].tests[].context) | .testGroups[].tests[].testPassed = false' prompt.json >bare.json
  jq '.testGroups[].tests[] |= {tcId, testPassed: false, context: "00"}' whole.json >response.json
  run -2 latcrypt kat bare.json --expected response.json
  [[ $output == *'found the member "context" in the expected results'* ]]
}

@test "every member of an X-Wing vector counts" {
  need_vectors
  jq '.[:1]' "$LATCRYPT_VECTORS/xwing/test-vectors.json" >case.json
  strict case.json
}

@test "every member of our own vectors counts" {
  local section
  for section in ntru_mls glp ntruencrypt ntruencrypt_libntru; do
    jq --arg name "$section" '{($name): .[$name][:1]} | del(.[][0].cases[1:])' \
      "$PROJECT/testvectors/schemes.json" >case.json
    strict case.json pk_bytes sig_bytes
  done
  jq '.[][0].cases = []' case.json >unused-key.json
  jq '.more = .[][0]' case.json >outside.json
  jq '.altered = [{set: .[][0].set, change: "", ciphertext: "00", plaintext: "00"}]' case.json >altered.json
  run -2 latcrypt kat unused-key.json outside.json altered.json
  says "0 passed, 3 failed, 0 skipped"
}

# strict_rsp FILE: the same as strict, for a file of one record.
strict_rsp() {
  local field
  latcrypt kat "$1"
  rm -rf variants
  mkdir variants
  while read -r field _; do
    sed "/^$field = /d" "$1" >"variants/dropped-$field"
    sed "/^$field = /p" "$1" >"variants/repeated-$field"
    if [ "$field" != count ]; then
      sed "/^$field = /{s/= 0/= 1/;t;s/= ./= 0/}" "$1" >"variants/changed-$field"
      sed "/^$field = /s/ = .*/ =/" "$1" >"variants/emptied-$field"
    fi
  done < <(grep ' = ' "$1")
  for field in ctx ss sm c; do
    sed "/^seed = /a $field = 00" "$1" >"variants/added-$field"
  done
  cat "$1" "$1" >variants/twice
  none_pass variants/*
}

@test "every field of an .rsp record counts" {
  local name
  for name in ml-dsa-44 falcon-512 ml-kem-512 ees401ep2; do
    latcrypt kat --generate "$name" --count 1 >case.rsp
    strict_rsp case.rsp
  done
}

@test "a padded Falcon signature is compared, and not only verified" {
  need_vectors
  xzcat "$LATCRYPT_VECTORS/kat/falcon/falcon-padded-512.rsp.xz" | sed '/^count = 1/,$d' >case.rsp
  strict_rsp case.rsp
  unhex "$(sed -n 's/^sk = //p' case.rsp)" >secret
  unhex "$(sed -n 's/^msg = //p' case.rsp)" >message
  latcrypt convert -a falcon-512 --to pem -o secret.key secret
  latcrypt sign -k secret.key --format raw -o other.sig message
  truncate -s 666 other.sig
  sed "s/^sm = .*/sm = $(hex other.sig message)/" case.rsp >other.rsp
  run -1 latcrypt kat other.rsp
  says 'other.rsp: count 0: FAILED ("sm", the signature, differs)'
}
