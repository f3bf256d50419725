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

@test "a cut or empty file is an error, and the others still run" {
  latcrypt kat --generate ml-dsa-44 --count 1 >good.rsp
  head -n 8 good.rsp >cut.rsp
  : >empty.rsp
  xz -k good.rsp
  head -c -30 good.rsp.xz >cut.rsp.xz
  run -2 latcrypt kat cut.rsp empty.rsp cut.rsp.xz good.rsp.xz good.rsp
  says 'latcrypt: error: cut.rsp: count 0: found no field "sm", wanted a whole record'
  says "latcrypt: error: empty.rsp: found no cases, wanted at least one"
  [[ $output == *"latcrypt: error: cut.rsp.xz: found xz data that is cut"* ]]
  says "2 passed, 3 failed, 0 skipped"
}

@test "a skipped case is not success" {
  hashes "$(good_case 1)" >good.json
  sed s/SHA3-256/SHA2-256/ good.json >other.json
  run -1 latcrypt kat good.json other.json
  prints 'other.json: tgId 1 tcId 1: SKIPPED (the algorithm "SHA2-256" is not supported)' \
    "1 passed, 0 failed, 1 skipped"
  run -2 latcrypt kat --respond -o response.json other.json
  holds good.json other.json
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
  for change in '.vsId = 2' '.revision = "1.0"' '.algorithm = "SHA3-512"'; do
    run -2 latcrypt kat whole.json --expected <(jq "$change" whole.json)
  done
  run -1 latcrypt kat whole.json --expected <(jq '.testGroups += .testGroups' whole.json)
  says "whole.json: tgId 1 tcId 1: FAILED (the expected results repeat it)"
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
  grep -qF '<failure message="&#34;md&#34; differs"/>' out.xml
  run -2 latcrypt kat --force --junit 'a&b.json' 'a&b.json'
  run -2 latcrypt kat --force --junit 'a&b.json' absent.json --expected 'a&b.json'
  jq -e .algorithm 'a&b.json'
}

@test "kat runs several vector sets, and refuses an algorithm that the file contradicts" {
  echo "[{\"acvVersion\":\"1.0\"},$(hashes "$(good_case 1)")]" >one.json
  run -0 latcrypt kat one.json
  jq '[.[0], .[1] + {vsId: (7, 8)}] | .[2].testGroups[].tests[].msg = "00" | .[2].testGroups[].tests[].len = 8' one.json >two.json
  run -1 latcrypt kat two.json
  prints 'two.json: vsId 8 tgId 1 tcId 1: FAILED ("md" differs)' "1 passed, 1 failed, 0 skipped"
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

@test "a seed repeats generated vector sets, whose cases of both kinds pass" {
  for name in ml-dsa-44 ml-kem-1024; do
    latcrypt kat --generate "$name" --format acvp --out-dir one --seed 01 --count 1
    latcrypt kat --generate "$name" --format acvp --out-dir two --seed 01 --count 1 -j 1
    latcrypt kat --generate "$name" --format acvp --out-dir other --count 1
  done
  diff -r one two
  same "$(diff -rq one other | wc -l)" 10
  run -0 latcrypt kat one
  prints "45 passed, 0 failed, 0 skipped"
  jq -se '[.[].testGroups[] | [.tests[].testPassed | values] | unique | select(length > 0)] ==
    [range(6) | [false, true]]' one/*/expectedResults.json
  run -2 latcrypt kat --generate ml-dsa-44 --format acvp --out-dir one
  diff -r one two
  run -2 latcrypt kat --generate falcon-512 --format acvp --out-dir falcon
}

@test "the other side fails if it accepts everything, or answers other prompts" {
  latcrypt kat --generate ml-dsa-44 --format acvp --out-dir one --count 1 --seed 01
  latcrypt kat --generate ml-dsa-44 --format acvp --out-dir two --count 1 --seed 02
  local set=ML-DSA-44-sigVer
  latcrypt kat --respond "one/$set/prompt.json" | cmp - "one/$set/expectedResults.json"
  run -1 latcrypt kat "one/$set/prompt.json" --expected <(sed s/false/true/g "one/$set/expectedResults.json")
  says "8 passed, 20 failed, 0 skipped"
  run -2 latcrypt kat "one/$set/prompt.json" --expected "two/$set/expectedResults.json"
}

@test "in a folder, a prompt without results is an error, and so is a folder without cases" {
  mkdir -p all/{a,b} none
  hashes '{"tcId":1,"msg":"","len":0}' | tee all/a/prompt.json | gzip >all/b/prompt.json.gz
  hashes "{\"tcId\":1,\"md\":\"$EMPTY_SHA3\"}" | tee all/a/expectedResults.json | xz >all/b/expectedResults.json.xz
  echo "Public domain: see the notice" | tee all/README >none/README
  run -0 latcrypt kat all
  prints "latcrypt: passed over all/README, which has no known answers" "2 passed, 0 failed, 0 skipped"
  tar czf all.tgz all
  run -0 latcrypt kat -q all.tgz
  prints "2 passed, 0 failed, 0 skipped"
  rm all/a/expectedResults.json
  run -2 latcrypt kat all
  rm all/a/prompt.json all/b/prompt.json.gz
  run -2 latcrypt kat all
  run -2 latcrypt kat none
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

@test "bench runs a scheme over a method, or names those that fit" {
  local name op method quick=(--device cpu --keys one --batch 8 --seconds 0.001 --json)
  while read -r name op method; do
    run -0 latcrypt bench -a "$name" --op "$op" --method "$method" "${quick[@]}"
    jq -e --arg method "$method" '.method == $method and .ops_per_s > 0' <<<"$output"
  done <<<$'glp-1024-p26 sign sparse\nglp-1024-p26 verify ntt\nees401ep1 encrypt sliding-window'
  run -2 latcrypt bench -a ees401ep1 --method ntt "${quick[@]}"
  fails_with "ntt does not fit ees401ep1 on the CPU; these do: schoolbook, karatsuba, sparse, sliding-window, montgomery, fft, xnet"
  run -2 latcrypt bench -a ees401ep2 --method sparse "${quick[@]}"
  run -2 latcrypt bench -a ees401ep1 --op decrypt --method sparse "${quick[@]}"
  run -2 latcrypt bench -a ml-dsa-44 --method ntt "${quick[@]}"
  run -2 latcrypt bench --method ntt "${quick[@]}"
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
