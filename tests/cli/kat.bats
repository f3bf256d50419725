#!/usr/bin/env bats
# kat, selftest and bench, on files made here.

load ../helpers

# SHA3-256 of the empty message.
EMPTY_SHA3=A7FFC6F8BF1ED76651C14756A061D662F580FF4DE43B49FA82D80A4B80F8434A

# hashes CASE...: an ACVP set with these cases.
hashes() {
  local IFS=,
  echo "{\"algorithm\":\"SHA3-256\",\"testGroups\":[{\"tgId\":1,\"tests\":[$*]}]}"
}

good_case() { echo "{\"tcId\":$1,\"msg\":\"\",\"len\":0,\"md\":\"$EMPTY_SHA3\"}"; }

@test "kat passes the .rsp file that it generates, and names a changed record" {
  latcrypt kat --generate ml-dsa-44 --count 3 >good.rsp
  same "$(head -n 1 good.rsp)" "# ML-DSA-44"
  run -0 latcrypt kat good.rsp
  prints "3 passed, 0 failed, 0 skipped"

  local field
  for field in seed msg pk sk sm; do
    sed "/^count = 1/,/^\$/ s/^$field = ..../$field = 0000/" good.rsp >bad.rsp
    run -1 latcrypt kat bad.rsp
    [[ ${lines[0]} == "bad.rsp: count 1: FAILED ("* ]]
    same "${lines[1]}" "2 passed, 1 failed, 0 skipped"
  done
}

@test "an .rsp file may have CRLF and no heading, if -a names the algorithm" {
  latcrypt kat --generate ml-dsa-44 --count 1 | sed '1d;s/$/\r/' >bare.rsp
  run -2 latcrypt kat bare.rsp
  says "latcrypt: hint: -a ALG names the algorithm"
  run -0 latcrypt kat -a mldsa44 bare.rsp
  prints "1 passed, 0 failed, 0 skipped"
}

@test "a cut, empty or compressed file is an error, and the others still run" {
  latcrypt kat --generate ml-dsa-44 --count 1 >good.rsp
  head -n 7 good.rsp >cut.rsp
  : >empty.rsp
  xz -k good.rsp
  run -2 latcrypt kat cut.rsp empty.rsp good.rsp.xz good.rsp
  says 'latcrypt: error: cut.rsp: count 0: found no field "sm", wanted a whole record'
  says "latcrypt: error: empty.rsp: found no cases, wanted at least one"
  says "latcrypt: error: good.rsp.xz: found compressed data, wanted text"
  says "1 passed, 3 failed, 0 skipped"
}

@test "a skipped case is not success" {
  hashes "$(good_case 1)" '{"tcId":2,"msg":"80","len":1,"md":"00"}' >bits.json
  run -1 latcrypt kat bits.json
  prints "bits.json: tgId 1 tcId 2: SKIPPED (lengths that are not whole bytes are not supported)" \
    "1 passed, 0 failed, 1 skipped"
  run -1 latcrypt kat <(sed s/SHA3-256/SHA2-256/ bits.json)
  says "0 passed, 0 failed, 2 skipped"
}

@test "a prompt and its answers must cover the same cases" {
  hashes '{"tcId":1,"msg":"","len":0}' '{"tcId":2,"msg":"","len":0}' >prompt.json
  hashes "$(good_case 1)" "$(good_case 3)" >answers.json
  run -1 latcrypt kat prompt.json --expected answers.json
  prints "prompt.json: tgId 1 tcId 2: FAILED (the expected results lack it)" \
    "prompt.json: tgId 1 tcId 3: FAILED (the prompt lacks it)" "1 passed, 2 failed, 0 skipped"
  run -2 latcrypt kat prompt.json
  says "latcrypt: hint: a prompt needs its answers in --expected FILE"
}

@test "a response gives the answers, and nothing else" {
  hashes "$(good_case 1)" >whole.json
  jq 'del(.testGroups[].tests[].md)' whole.json >prompt.json
  jq '.testGroups[].tests[] |= {tcId, md: (.md | ascii_downcase)}' whole.json >good.json
  for prompt in prompt.json whole.json; do
    latcrypt kat "$prompt" --expected good.json
    latcrypt kat "$prompt" --expected whole.json
    run -1 latcrypt kat "$prompt" --expected prompt.json
    says "$prompt: tgId 1 tcId 1: FAILED (the expected results lack its \"md\")"
  done
  run -1 latcrypt kat whole.json --expected <(hashes)

  jq '.testGroups[].tests[] += {msg: "AA", len: 8}' prompt.json >other.json
  run -1 latcrypt kat other.json --expected whole.json
  says 'other.json: tgId 1 tcId 1: FAILED (the prompt and the expected results differ in "msg")'
  sed s/A7FF/0000/ whole.json >wrong.json
  run -1 latcrypt kat wrong.json --expected good.json
  says 'wrong.json: tgId 1 tcId 1: FAILED (the prompt and the expected results differ in "md")'
  run -1 latcrypt kat prompt.json --expected <(jq '.testGroups[].len = 8' good.json)
  run -1 latcrypt kat <(jq '.testGroups[].len = 8' whole.json)
  run -2 latcrypt kat <(jq 'del(.testGroups[].tests[].msg)' prompt.json) --expected whole.json
  run -2 latcrypt kat prompt.json --expected <(jq '.testGroups[].tests[].more = 1' good.json)
  fails_with 'prompt.json: tgId 1 tcId 1: found the member "more" in the expected results, wanted only what this kind of case checks'
}

@test "a response is for one vector set, and no case comes twice" {
  hashes "$(good_case 1)" | jq '. + {vsId: 1, revision: "2.0"}' >whole.json
  for change in '.vsId = 2' '.revision = "1.0"' '.algorithm = "SHA3-512"' '.testGroups += .testGroups'; do
    run -2 latcrypt kat whole.json --expected <(jq "$change" whole.json)
  done
  run -2 latcrypt kat <(hashes "$(good_case 1)" "$(good_case 1)")
  run -2 latcrypt kat <(jq '[{tests: []}, .]' whole.json)
}

@test "a part of SHAKE's output is not the answer" {
  hashes '{"tcId":1,"msg":"","len":0,"outLen":16,"md":"7F9C"}' | sed s/SHA3-256/SHAKE-128/ >whole.json
  latcrypt kat whole.json
  run -1 latcrypt kat <(sed s/7F9C/7F/ whole.json)
  run -2 latcrypt kat <(jq 'del(.testGroups[].tests[].outLen)' whole.json)
}

@test "kat writes JUnit XML and JSON, and never over an input" {
  hashes "$(good_case 1)" "$(good_case 2 | sed s/A7FF/0000/)" >'a&b.json'
  run -1 --separate-stderr latcrypt kat --json --junit out.xml 'a&b.json'
  same "$(jq -r '"\(.index) \(.case) \(.status)"' <<<"$output")" \
    $'0 tgId 1 tcId 1 ok\n1 tgId 1 tcId 2 invalid'
  grep -qF '<testsuite name="a&#38;b.json" tests="2" failures="1" skipped="0">' out.xml
  grep -qF '<failure message="the digest differs"/>' out.xml
  run -2 latcrypt kat --force --junit 'a&b.json' 'a&b.json'
  run -2 latcrypt kat --force --junit 'a&b.json' absent.json --expected 'a&b.json'
  jq -e .algorithm 'a&b.json'
}

@test "kat refuses a second vector set, and an algorithm that the file contradicts" {
  echo "[{\"acvVersion\":\"1.0\"},$(hashes "$(good_case 1)")]" >one.json
  run -0 latcrypt kat one.json
  jq '. + [.[1]]' one.json >two.json
  run -2 latcrypt kat two.json
  fails_with "two.json: found 2 vector sets, wanted one in a file"
  latcrypt kat --generate ml-dsa-44 --count 1 >good.rsp
  run -2 latcrypt kat -a falcon-512 good.rsp
  fails_with "good.rsp: found a heading for ml-dsa-44, wanted falcon-512"
  run -2 latcrypt kat -a falcon-512 one.json
}

@test "kat refuses operands that it would ignore" {
  run -2 latcrypt kat
  run -2 latcrypt kat --generate ml-dsa-44 file.rsp
  fails_with "kat takes either FILE... or --generate ALG"
  run -2 latcrypt kat a.json b.json --expected c.json
  fails_with "--expected goes with exactly one FILE"
}

@test "selftest checks every algorithm on every back end" {
  run -0 latcrypt selftest --device cpu --json
  same "$(jq -r .status <<<"$output" | sort -u)" ok
  same "$(jq -r 'select(.device == "portable").algorithm' <<<"$output")" \
    "$(lattice_sets | jq -r .name && echo kt256)"
  LATCRYPT_SIMD=portable run -0 latcrypt selftest --device cpu -a ml-dsa-44
  prints "ml-dsa-44 known answer on cpu: OK" "ml-dsa-44 seeded batch on portable: OK"
  run -0 latcrypt selftest --device cpu -a saber --fastest-cpu
  same "${#lines[@]}" 2
  LATCRYPT_SIMD=sse9 run -2 latcrypt selftest
  fails_with 'LATCRYPT_SIMD: found "sse9", wanted portable, neon, avx2 or avx512'
}

@test "bench prints a line of fields for each measurement" {
  run -0 latcrypt bench -a ml-dsa-44 --device cpu -j 2 --batch 16 --seconds 0.01 --json
  same "$(jq -r '"\(.algorithm) \(.op) \(.keys) \(.device) \(.threads) \(.batch)"' <<<"$output")" \
    "$(printf 'ml-dsa-44 %s cpu 2 16\n' "keygen distinct" {sign,verify}\ {one,distinct})"
  jq -se 'all(.ops_per_s > 0 and .latency_us > 0 and (has("resident_ops_per_s") | not))' <<<"$output"
  run -2 latcrypt bench --seconds 0

  run -0 latcrypt bench -a saber --device cpu --batch 16 --seconds 0.01 --json
  same "$(jq -r '"\(.op) \(.keys)"' <<<"$output")" \
    "$(printf '%s\n' "keygen distinct" {encapsulate,decapsulate}\ {one,distinct})"
  run -2 latcrypt bench -a saber --op sign
  says "latcrypt: error: saber cannot sign"
}

@test "without a GPU, --device gpu is an error and never falls back" {
  local command
  for command in selftest bench "kat --generate ml-dsa-44"; do
    # shellcheck disable=SC2086 # the command is several words
    CUDA_VISIBLE_DEVICES="" run -2 --separate-stderr latcrypt $command --device gpu
    same "$output" ""
    [[ ${stderr-} == "latcrypt: error: no usable GPU: "* ]]
  done
}

@test "a real GPU passes scripts/gpu-check" {
  LATCRYPT_CHECK_ITEMS=2000 run "$PROJECT/scripts/gpu-check" "$LATCRYPT"
  if [ "$status" = 77 ]; then
    skip "there is no GPU"
  fi
  same "$status" 0
}
