#!/usr/bin/env bats
# NTRU-MLS in the commands, and the guards around sets that are not for real use.

load ../helpers

sets() { names_of signature | grep ^ntru-mls; }

@test "algorithms and inspect give each set's label" {
  same "$(latcrypt algorithms --json | jq -r 'select(.name | startswith("ntru-mls")).status' | uniq -c | xargs)" \
    "7 insecure 1 weak 1 research"
  latcrypt keygen -a ntru-mls-743-q17 --allow-research -o key
  same "$(latcrypt inspect --json key.pub key.key | jq -r .label | xargs)" "weak weak"
}

@test "a key is made only with --allow-research" {
  run -2 latcrypt keygen -a ntru-mls-401-q18 -o key
  fails_with "this set is labelled insecure, so it needs --allow-research"
  run -2 latcrypt batch keygen -a ntru-mls-907-q17 -n 2 --out-dir keys
  fails_with "this set is labelled research, so it needs --allow-research"
  same "$(ls)" ""
  run -2 latcrypt batch jobs <<<'{"op":"keygen","algorithm":"ntru-mls-401-q18"}'
  [[ $output == *'"status":"error"'*--allow-research* ]]
}

@test "every set signs a file the same way twice, in every key format, and catches a change" {
  local name format
  for name in $(sets); do
    for format in pem der json; do
      echo "$name" >note
      latcrypt keygen -f -a "$name" --allow-research --format "$format" -o key
      latcrypt sign -k key.key note
      latcrypt sign -k key.key -o - note | cmp - note.sig
      latcrypt verify -p key.pub note
    done
    echo >>note
    run -1 latcrypt verify -p key.pub note
  done
  same "$(sets | wc -l)" 9
}

@test "using a key warns once, however many files there are" {
  local warning="latcrypt: warning: ntru-mls-439-q19 is labelled insecure: do not rely on it"
  latcrypt keygen -a ntru-mls-439-q19 --allow-research -o key
  mkdir tree && seq 50 | split -l 1 - tree/
  run -0 latcrypt batch sign -q -k key.key --manifest list tree
  prints "$warning"
  run -0 latcrypt batch verify -q -p key.pub -p key.pub --manifest list
  prints "$warning"
  run -2 latcrypt sign -k key.key --context text tree/aa
}

@test "jobs make keys and sign as the file commands do" {
  local set=ntru-mls-443-q16
  echo "{\"op\":\"keygen\",\"algorithm\":\"$set\"}" | latcrypt batch jobs --allow-research >keys
  jq -c --arg set "$set" 'range(3) as $i | {op: "sign", algorithm: $set, secret_key, message: "aGk="}' keys |
    latcrypt batch jobs >signed 2>errors
  same "$(grep -c warning errors)" 1
  latcrypt keygen -a "$set" --allow-research -o key --seed "$(jq -r .secret_key keys | base64 -d | od -An -vtx1 | tr -d ' \n')"
  same "$(jq -r .signature signed | uniq)" "$(printf hi | latcrypt sign -k key.key --format raw -o - - | base64 -w 0)"
}
