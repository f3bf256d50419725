#!/usr/bin/env bats
# Falcon in the commands that take a signature key.

load ../helpers

setup() {
  enter_scratch
  latcrypt keygen -q -a falcon-512 -o alice
  echo "pay 10 to carol" >note.txt
}

# der TAG HEX: one element, in hex.
der() {
  local size=$((${#2} / 2))
  if ((size < 128)); then
    printf '%s%02x%s' "$1" "$size" "$2"
  else
    printf '%s82%04x%s' "$1" "$size" "$2"
  fi
}

# pkcs8 LAST_ARC CONTENTS: a private key under the OID 1.3.9999.3.LAST_ARC.
pkcs8() { unhex "$(der 30 "020100$(der 30 "06052bce0f03$(printf %02x "$1")")$(der 04 "$2")")"; }

raw() { latcrypt convert --to raw "$@" | hex; }

@test "both sets sign files in every form, and a change is caught" {
  latcrypt keygen -q -a falcon-1024 -o bob
  head -c 300000 /dev/urandom >large
  : >empty
  local name format
  for name in alice bob; do
    for format in pem json raw; do
      latcrypt sign -q -f -k "$name.key" --format "$format" note.txt large empty
      run -0 --separate-stderr latcrypt verify -p alice.pub -p bob.pub note.txt large empty
      prints "note.txt: OK" "large: OK" "empty: OK"
    done
  done
  flip large 299999
  run -1 latcrypt verify -p bob.pub large
  says "large: FAILED (the signature does not match)"
}

@test "a manifest of many files, with keys from batch keygen" {
  latcrypt batch keygen -q -a falcon-512 -n 3 --out-dir keys
  mkdir tree
  seq 200 | split -l 1 -a 3 -d - tree/
  latcrypt batch sign -q -k keys/2.key --manifest list tree
  echo more >>tree/117
  run -1 --separate-stderr latcrypt batch verify -q -p keys/1.pub -p keys/2.pub --manifest list
  prints "tree/117: FAILED (the file was changed)"
}

@test "signatures are compressed, and the padded form is read but no other" {
  latcrypt sign -q -k alice.key --format raw -o plain note.txt
  same "$(hex -N 1 plain)" 39
  local size
  size=$(stat -c %s plain)
  ((size > 600 && size <= 752))
  cp plain padded
  # A rare signature is longer than that already.
  truncate -s '>666' padded
  latcrypt verify -q -p alice.pub -s padded note.txt
  truncate -s 688 padded
  run -1 latcrypt verify -p alice.pub -s padded note.txt
  flip plain 0
  run -1 latcrypt verify -p alice.pub -s plain note.txt
}

@test "keys are written as oqs-provider has them, and its older forms are read" {
  local secret public arc contents
  secret=$(raw alice.key)
  public=$(raw alice.pub)
  same "$(latcrypt convert --to der alice.key | hex)" "$(pkcs8 11 "$(der 04 "$secret$public")" | hex)"
  same "$(latcrypt convert --to der alice.pub | hex)" "$(der 30 "300706052bce0f030b$(der 03 "00$public")")"
  for arc in 1 6 11 16; do
    for contents in "$secret" "$(der 04 "$secret")" "$(der 04 "$secret$public")"; do
      pkcs8 "$arc" "$contents" >old.der
      latcrypt convert --to pem old.der | cmp - alice.key
    done
  done
}

@test "convert writes and reads Bouncy Castle's layout, JSON and raw keys" {
  latcrypt convert --to bc -o bc.pem alice.key
  same "$(latcrypt inspect --json bc.pem alice.key | jq -r .form)" $'bouncy-castle\noqs'
  latcrypt convert --to pem bc.pem | cmp - alice.key
  latcrypt convert --to json -o alice.json alice.key
  same "$(jq -r .alg alice.json)" falcon-512
  latcrypt convert --to raw alice.json | latcrypt convert -a falcon-512 --to pem - | cmp - alice.key
  latcrypt keygen -q -o other
  run -2 latcrypt convert --to bc other.key
  fails_with "other.key: ml-dsa-65 has no layout of Bouncy Castle's own"
}

@test "a secret key that fails the NTRU equation, or has another's public key, does not sign" {
  latcrypt convert --to raw -o secret alice.key
  latcrypt keygen -q -a falcon-512 -o bob
  pkcs8 11 "$(der 04 "$(hex secret)$(raw bob.pub)")" >mixed.der
  run -2 latcrypt sign -k mixed.der note.txt
  fails_with "mixed.der: found a public key that is not the secret key's, wanted a consistent key"
  flip secret 1200
  pkcs8 11 "$(hex secret)" >broken.der
  run -2 latcrypt sign -k broken.der note.txt
  fails_with "broken.der: the falcon-512 secret key is inconsistent: its parts do not belong together"
  [ ! -e note.txt.sig ]
}

@test "ML-DSA's options are usage errors" {
  run -2 latcrypt sign -k alice.key --deterministic note.txt
  fails_with "falcon-512 has no --deterministic"
  run -2 latcrypt sign -k alice.key --context x note.txt
  fails_with "falcon-512 has no context and no pre-hash"
  run -2 latcrypt verify -p alice.pub --prehash sha512 note.txt
  fails_with "falcon-512 has no context and no pre-hash"
}

@test "--seed takes the seed of an .rsp record" {
  latcrypt kat --generate falcon-1024 --count 1 >one.rsp
  latcrypt keygen -q -a falcon-1024 -o seeded --seed "$(sed -n 's/^seed = //p' one.rsp)"
  same "$(raw seeded.key)" "$(sed -n 's/^sk = //p' one.rsp | tr A-F a-f)"
}

@test "a signature file that claims a pre-hash costs only its own line" {
  mkdir tree
  touch tree/{1,2,3}
  latcrypt batch sign -q -k alice.key --format json tree
  sed -i 's/}$/,"prehash":"sha256"}/' tree/2.sig
  run -1 --separate-stderr latcrypt batch verify -p alice.pub --json tree
  same "$(jq -r .status <<<"$output")" $'ok\ninvalid\nok'
}

@test "inspect takes neither a raw secret key nor a note for a signature" {
  latcrypt keygen -q -a falcon-512 -o bob
  latcrypt convert --to raw -o secret bob.key
  same "$(latcrypt inspect --json secret | jq -r .type)" secret-key
  run -2 latcrypt inspect note.txt
  latcrypt sign -q -k bob.key --format raw note.txt
  same "$(latcrypt inspect --json note.txt.sig | jq -r .size_fits)" falcon-512
}
