#!/usr/bin/env bats
# The keys of every KEM, in files and in batch jobs.

load ../helpers

# size NAME MEMBER
size() { latcrypt algorithms --json | jq -r --arg name "$1" "select(.name == \$name).$2"; }

@test "algorithms gives the sizes of FIPS 203" {
  run -0 latcrypt algorithms --json
  says '{"name":"ml-kem-768","kind":"kem","status":"standard","public_key_size":1184,"secret_key_size":64,"expanded_key_size":2400,"ciphertext_size":1088,"shared_secret_size":32}'
}

@test "every key survives every form, and keeps its fingerprint" {
  for name in $(names_of kem); do
    fingerprint=$(latcrypt keygen -f --json -a "$name" -o k | jq -r .key)
    same "$(latcrypt convert --to der k.pub | sha256sum)" "$fingerprint  -"
    for file in k.key k.pub; do
      for form in der json raw; do
        latcrypt convert --to $form $file | latcrypt convert --to pem -a "$name" - | cmp - $file
      done
      same "$(latcrypt inspect --json $file | jq -r '.algorithm + " " + .key')" "$name $fingerprint"
    done
    latcrypt convert --to pem --public k.key | cmp - k.pub
    same "$(latcrypt convert --to json k.pub | jq -r .alg)" "$name"
  done
}

@test "keys have the OIDs and layouts of their drafts and of Bouncy Castle" {
  # The DER of each public and secret key, from the OID to the first byte of the key itself.
  while read -r name public secret; do
    latcrypt keygen -f -a "$name" --format der -o k
    for pair in "k.pub $public" "k.key $secret"; do
      read -r file front <<<"$pair"
      grep -qF "$front$(latcrypt convert --to raw "$file" | hex -N 32)" <(hex "$file") || same "$name" "$pair"
    done
  done <<'END'
mlkem768x25519 060b2b0601040183e62d81c87a038204c100 060b2b0601040183e62d81c87a0420
ml-kem-768 0609608648016503040402038204a100 060960864801650304040204428040
ntruhps2048677 060b2b0601040181b01a050502038203a300 060b2b0601040181b01a050502048204d6048204d2
sntrup761 060c2b0601040181b01a050702020382048b0004820486 060c2b0601040181b01a05070202048206f6308206f20481bf
ntrulpr761 060c2b0601040181b01a0507010203820414000482040f 060c2b0601040181b01a050701020482051d308205190481bf
saber 060b2b0601040181b01a050308038203e900308203e4048203e0 060b2b0601040181b01a0503080482090404820900
END
}

@test "the age format is for the hybrid, without a passphrase" {
  latcrypt keygen -a mlkem768x25519 --seed "$(seed 7)" -o pem
  latcrypt keygen -a mlkem768x25519 --seed "$(seed 7)" --format age -o k
  same "$(stat -c %a k.key) $(wc -c <k.pub)" "600 1960"
  for suffix in key pub; do
    latcrypt convert --to age pem.$suffix | cmp - k.$suffix
    latcrypt convert --to pem k.$suffix | cmp - pem.$suffix
  done
  latcrypt convert --to age --public k.key | cmp - k.pub
  latcrypt batch keygen -a mlkem768x25519 --format age -n 2 --out-dir keys
  cat keys/*.key >both
  latcrypt convert --to age --public both | cmp - <(cat keys/*.pub)
  run -2 latcrypt convert --to pem both
  fails_with "both: found 2 age keys, wanted one"
  run -2 latcrypt keygen -a ml-kem-768 --format age -o no
  fails_with "--format age needs -a mlkem768x25519"
  run -2 latcrypt keygen -a mlkem768x25519 --format age --passphrase -o no
  fails_with "an age key cannot have a passphrase; use pem or der"
  latcrypt keygen -a ml-kem-768 -o other
  run -2 latcrypt convert --to age other.pub
  fails_with "other.pub: age's form is for mlkem768x25519 only, found ml-kem-768"
}

@test "jobs agree on a secret, with one key or many, and reject implicitly" {
  for name in $(names_of kem); do
    latcrypt batch keygen -q -f -a "$name" -n 20 -o pairs
    { cat pairs && yes "$(head -n 1 pairs)" | head -n 20; } >keys
    jq -c --arg algorithm "$name" '{op: "encapsulate", $algorithm, public_key}' keys | latcrypt batch jobs >sent
    same "$(jq -r .shared_secret sent | sort -u | wc -l)" 40
    same "$(head -n 1 sent | jq -r .ciphertext | base64 -d | wc -c)" "$(size "$name" ciphertext_size)"
    paste keys sent | jq -cn --arg algorithm "$name" \
      'inputs as $key | input | {op: "decapsulate", $algorithm, secret_key: $key.secret_key, ciphertext}' >requests
    latcrypt batch jobs requests | jq -r .shared_secret | diff - <(jq -r .shared_secret sent)
    jq -c '.ciphertext |= (if startswith("A") then "B" else "A" end) + .[1:]' requests | latcrypt batch jobs >altered
    same "$(jq -r .shared_secret sent altered | sort -u | wc -l)" 80
  done
}

@test "a job says so if a named key is the wrong half of its pair" {
  latcrypt keygen -q -a ml-kem-768 -o pair
  cp pair.key swapped.pub
  cp pair.pub swapped.key
  printf '%s\n' '{"op":"encapsulate","key":"swapped"}' '{"op":"decapsulate","key":"swapped","ciphertext":""}' >requests
  run -2 latcrypt batch jobs -q --keys . requests
  same "$(jq -r .reason <<<"$output")" 'public key "swapped": the job needs a public key, found a secret key
secret key "swapped": the job needs a secret key, found a public key'
}

@test "jobs take named keys in any form, and a bad one costs only its own reply" {
  mkdir keys
  latcrypt keygen -a mlkem768x25519 --format age -o keys/dave
  latcrypt keygen -o keys/alice
  latcrypt batch jobs --keys keys <<<'{"op":"encapsulate","key":"dave"}' >sent
  {
    jq -c '{op: "decapsulate", key: "dave", ciphertext}' sent
    jq -c '{op: "decapsulate", key: "dave", ciphertext: .ciphertext[4:]}' sent
    echo "{\"op\":\"decapsulate\",\"key\":\"dave\",\"ciphertext\":\"$(head -c 1120 /dev/zero | base64 -w 0)\"}"
    echo '{"op":"encapsulate","key":"alice"}'
    echo '{"op":"sign","key":"dave","message":""}'
  } >requests
  run -2 latcrypt batch jobs -q --keys keys requests
  prints "$(jq -c '{index: 0, status: "ok", shared_secret}' sent)" \
    '{"index":1,"status":"error","reason":"found a ciphertext of 1117 bytes, wanted 1120"}' \
    '{"index":2,"status":"error","reason":"the ciphertext is malformed"}' \
    '{"index":3,"status":"error","reason":"ml-dsa-65 cannot encapsulate"}' \
    '{"index":4,"status":"error","reason":"mlkem768x25519 cannot sign"}'
}
