#!/usr/bin/env bats
# batch jobs: requests, keys and replies.

load ../helpers

setup() { enter_scratch_with_keys; }

# Those for real use. The others have a file of their own.
sets_for_use() {
  lattice_sets | jq -c 'select(.kind == "signature" and (.status | IN("standard", "candidate")))'
}
signature_sets() { sets_for_use | jq -r .name; }
answer() { latcrypt batch jobs -q --keys . "$@"; }
raw() { latcrypt convert --to raw -o - "$1" | base64 -w 0; }

# tally FILE: how many replies have each status and reason.
tally() { jq -rs 'group_by([.status, .reason])[] | "\(length) \(.[0].status) \(.[0].reason // "-")"' "$1"; }

# refuses REQUEST REASON: the request gets that error, and the one after it is served.
refuses() {
  run -2 answer <<<"$1"$'\n''{"op":"sign","key":"alice","message":""}'
  same "$(jq -r '"\(.index) \(.status) \(.reason // "-")"' <<<"$output")" "0 error $2"$'\n1 ok -'
}

@test "every set makes keys, signs and verifies in one mixed stream" {
  sets_for_use | jq -cs 'range(20) as $i | .[]' >sets
  jq -c '{op: "keygen", algorithm: .name}' sets | answer >keys
  same "$(jq -r '[.public_key, .secret_key | rtrimstr("=") | rtrimstr("=") | length * 3 / 4 | floor] | @tsv' keys)" \
    "$(jq -r '[.public_key_size, .secret_key_size] | @tsv' sets)"
  same "$(jq .secret_key keys | sort -u | wc -l)" "$(wc -l <sets)"

  # Key k signs k % 3 + 1 messages, so a batch has both prepared and one-time keys.
  jq -c --slurpfile sets sets '. + {algorithm: $sets[.index].name} | range(.index / 5 % 3 + 1) as $i |
    . + {message: ("\(.index).\($i)" | @base64)}' keys >items
  jq -c '{op: "sign", algorithm, secret_key, message}' items | answer >signatures
  jq -c --slurpfile items items '$items[.index] + {op: "verify", signature} |
    {op, algorithm, public_key, message, signature} | ., . + {message: "AA=="}' signatures >checks
  run -1 answer checks
  same "$(jq -r '"\(.index) \(.status)"' <<<"$output")" \
    "$(jq -r '"\(2 * .index) ok\n\(2 * .index + 1) invalid"' signatures)"
}

@test "signatures pass between jobs and the file commands, for every set" {
  message=$(base64 -w 0 note.txt)
  for set in $(signature_sets); do
    latcrypt keygen -q -a "$set" -o "$set"
    for key in "\"key\":\"$set\"" "\"algorithm\":\"$set\",\"secret_key\":\"$(raw "$set.key")\""; do
      answer <<<"{\"op\":\"sign\",$key,\"message\":\"$message\"}" | jq -r .signature | base64 -d >job.sig
      latcrypt verify -p "$set.pub" -s job.sig note.txt
    done
    signature=$(latcrypt sign -k "$set.key" --format raw -o - note.txt | base64 -w 0)
    run -1 answer <<END
{"op":"verify","key":"$set","message":"$message","signature":"$signature"}
{"op":"verify","key":"$set","message":"$message","signature":"${signature:4}"}
{"op":"verify","key":"$set","message":"$message","signature":""}
END
    prints '{"index":0,"status":"ok"}' \
      '{"index":1,"status":"invalid","reason":"the signature does not match"}' \
      '{"index":2,"status":"invalid","reason":"the signature does not match"}'
  done
}

@test "each job has its own context, where the set takes one" {
  jq -cn --arg m "$(base64 -w 0 note.txt)" '("a", "b", "a") | {op: "sign", key: "alice", message: $m, context: @base64}' |
    answer >replies
  jq -r 'select(.index == 1).signature' replies | base64 -d >note.txt.sig
  latcrypt verify -p alice.pub --context b note.txt
  jq -c --arg m "$(base64 -w 0 note.txt)" '{op: "verify", key: "alice", message: $m, signature, context: "YQ=="}' replies >checks
  run -1 answer checks
  same "$(jq -r .status <<<"$output" | xargs)" "ok invalid ok"
  refuses "{\"op\":\"sign\",\"key\":\"alice\",\"message\":\"\",\"context\":\"$(head -c 256 /dev/zero | base64 -w 0)\"}" \
    "found a context of 256 bytes, wanted at most 255"
  for set in $(signature_sets | grep -v ^ml-dsa); do
    refuses "{\"op\":\"sign\",\"algorithm\":\"$set\",\"secret_key\":\"\",\"message\":\"\",\"context\":\"\"}" \
      "$set takes no \"context\""
  done
}

@test "an id comes back as it was spelled, also from a bad request" {
  for id in 0 -7 123456789012345678901234567890 '""' '"a\"\\\u00e9 é"'; do
    run -2 answer <<<"{\"x\":[{\"id\":1},-2.5e+3,null], \"id\" : $id}"
    prints "{\"index\":0,\"id\":$id,"'"status":"error","reason":"found the unknown member \"x\", wanted only those of a request"}'
  done
  for id in 1.5 1e3 null '[1]'; do
    refuses "{\"id\":$id}" 'found another value in "id", wanted a string or an integer'
  done
  refuses '{"id":01}' "found a syntax error at byte 8, wanted JSON"
  refuses $'{"id":"\xff"}' "found a string that is not UTF-8 at byte 7, wanted JSON"
  refuses $'{"id":"\t"}' "found a syntax error at byte 8, wanted JSON"
}

@test "a bad line gets its own error, and the stream goes on" {
  sign='"op":"sign","key":"alice"'
  refuses hello "found other text, wanted a JSON object on one line"
  refuses '{"op":"sign' "found JSON that is cut short, wanted a complete object on one line"
  refuses '{"op":"sign",}' "found a syntax error at byte 14, wanted JSON"
  refuses '{"op":"\u12"}' "found a syntax error at byte 10, wanted JSON"
  refuses '{} {}' "found a syntax error at byte 4, wanted JSON"
  refuses "{\"x\":$(printf '[%.0s' {1..64})" "JSON nesting passes the limit of 64"
  refuses '{"op":"frob"}' 'found the op "frob", wanted keygen, sign, verify, encapsulate, decapsulate, encrypt, decrypt or public_key'
  refuses '{"op":"keygen"}' "found no member \"algorithm\", wanted a name from 'latcrypt algorithms'"
  refuses '{"op":"keygen","algorithm":"rsa"}' 'unknown algorithm "rsa"'
  refuses '{"op":"keygen","algorithm":"mldsa44","key":"alice"}' 'keygen takes no "key"'
  refuses "{$sign}" 'found no member "message", wanted one'
  refuses "{$sign,\"message\":7}" 'found another value in "message", wanted a string'
  refuses "{$sign,\"message\":\"aGk\"}" 'found other text in "message", wanted padded base64'
  refuses "{$sign,\"\\u006fp\":\"sign\"}" 'found the member "op" twice, wanted it once'
  refuses "{$sign,\"secret_key\":\"\"}" 'found both "key" and "secret_key", wanted one form of key'
  refuses "{$sign,\"message\":\"$(printf 'latcrypt-manifest\0x' | base64)\"}" \
    "found the bytes that begin a manifest's closing message, wanted others"
  for op in encapsulate decapsulate encrypt decrypt; do
    refuses "{\"op\":\"$op\",\"algorithm\":\"ML_DSA_44\"}" "ml-dsa-44 cannot $op"
  done
  refuses '{"op":"encapsulate","key":"alice"}' "ml-dsa-65 cannot encapsulate"
}

@test "a secret in the wrong place is not quoted" {
  secret=$(raw alice.key)
  run -2 answer <<END
{"op":"$secret"}
{"$secret":1}
{"op":"keygen","algorithm":"$secret"}
{"op":"sign","key":"$secret","message":""}
{"op":"sign","key":"${secret%=}","message":""}
{"op":"sign","algorithm":"ml-dsa-65","secret_key":"$secret ","message":""}
END
  same "$(grep -c '"status":"error"' <<<"$output")" 6
  [[ $output != *"${secret:0:8}"* ]]
}

@test "an unusable key has the same reason alone and in a large batch, for every set" {
  for set in $(signature_sets); do
    size=$(latcrypt algorithms --json | jq "select(.name == \"$set\").expanded_key_size")
    head -c "$((40 * size))" /dev/urandom | split -b "$size" --filter 'base64 -w 0; echo' |
      jq -cR --arg set "$set" '{algorithm: $set, message: ""} + ({op: "sign", secret_key: .},
        {op: "verify", public_key: .[:12], signature: ""})' >requests
    run -2 answer requests
    same "$(jq -r .status <<<"$output" | uniq -c | xargs)" "80 error"
    same "${lines[0]}"$'\n'"${lines[1]}" "$(head -2 requests | answer)"
    [[ ${lines[0]} == *"$set secret key"* && ${lines[1]} == *"found 9 bytes, wanted "* ]]
  done
}

@test "more keys than the cache holds each sign for themselves" {
  latcrypt batch keygen -q -a ml-dsa-44 -n 1100 -o keys
  jq -c 'range(8) as $i | {op: "sign", algorithm: "ml-dsa-44", secret_key, message: "", id: .public_key}' keys |
    answer | jq -c '{op: "verify", algorithm: "ml-dsa-44", public_key: .id, message: "", signature}' | answer >replies
  same "$(tally replies)" "8800 ok -"
}

@test "a named key must be in the folder, of the right kind and algorithm" {
  for name in ../work/alice .alice -alice "" 'alice\u0000'; do
    refuses "{\"op\":\"sign\",\"key\":\"$name\",\"message\":\"\"}" \
      'found other text in "key", wanted a name like [A-Za-z0-9_][A-Za-z0-9._-]*'
  done
  refuses '{"op":"sign","key":"carol","message":""}' 'secret key "carol": cannot open: no such file or directory'
  cp alice.pub carol.key
  refuses '{"op":"sign","key":"carol","message":""}' 'secret key "carol": the job needs a secret key, found a public key'
  mkfifo pipe.key
  refuses '{"op":"sign","key":"pipe","message":""}' 'secret key "pipe": found a pipe, wanted a file'
  refuses '{"op":"sign","key":"bob","algorithm":"ml-dsa-44","message":""}' 'secret key "bob": found ml-dsa-65, wanted ml-dsa-44'
  run -2 latcrypt batch jobs -q <<<'{"op":"sign","key":"alice","message":""}'
  prints '{"index":0,"status":"error","reason":"a named key needs --keys DIR"}'
}

@test "an encrypted named key needs its passphrase" {
  echo sesame >right
  echo barley >wrong
  latcrypt keygen -q -o carol --passphrase-file right
  request='{"op":"sign","key":"carol","message":""}'
  refuses "$request" 'secret key "carol": the key is encrypted, and --passphrase-file was not given'
  run -2 answer --passphrase-file wrong <<<"$request"
  [[ $output == *'"status":"error"'*passphrase* ]]
  answer --passphrase-file right <<<"$request" | jq -r .signature | base64 -d >empty.sig
  touch empty
  latcrypt verify -p carol.pub empty
}

@test "requests may be spelled and saved in any usual way" {
  signature=$(printf '\377\377\377' | latcrypt sign -k alice.key --deterministic --format raw -o - - | base64 -w 0)
  request=" { \"op\" : \"verify\", \"k\\u0065y\": \"alice\",	\"message\": \"\\/\\u002F//\", \"signature\": \"${signature//\//\\/}\" } "
  printf '%s\r\n\r\n \n%s' "$request" "$request" >plain
  printf '\357\273\277%s\n' "$request" "$request" >marked
  iconv -t UTF-16 plain >wide
  iconv -t UTF-16BE plain >unmarked
  for file in plain marked wide unmarked; do
    run -0 answer "$file"
    prints '{"index":0,"status":"ok"}' '{"index":1,"status":"ok"}'
  done
}

@test "the summary counts replies, and bad usage answers nothing" {
  run -2 latcrypt batch jobs --keys . - <<END
{"op":"sign","key":"alice","message":""}
{"op":"verify","key":"alice","message":"","signature":""}
{}
END
  [[ ${lines[3]} == "latcrypt: did 1 job (1 invalid, 1 error) in "* ]]
  run -2 answer /dev/null
  fails_with "/dev/null: found no requests, wanted at least one"
  run -2 answer note.txt note.txt
  fails_with "found 2 files, wanted at most one"
  run -2 answer --shard 1/2 note.txt
  fails_with 'unknown option "--shard"'
  run -2 latcrypt batch jobs --keys note.txt note.txt
  fails_with "note.txt: found a file, wanted a folder"
  CUDA_VISIBLE_DEVICES='' run -2 answer --device gpu note.txt
  [[ $output != *index* ]]
  append_to() { answer "$1" >>"$2"; }
  run -2 append_to note.txt note.txt
  fails_with "note.txt: the input is also the output"
}
