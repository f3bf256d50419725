#!/usr/bin/env bats
# frozen/1 has a sample of everything that version 1 of the formats writes. Those files never change:
# a later format adds a folder, as frozen/2 for manifests.
# Their keys are public test data, and their passphrase is "frozen".

load ../tests/helpers

setup() {
  enter_scratch
  cp -R "$PROJECT/testvectors/frozen/1/." .
  echo frozen >passphrase
}

fingerprint() { latcrypt inspect --json --passphrase-file passphrase "$1" | jq -er .key; }

@test "every key opens, with the fingerprint that it had" {
  while read -r file key; do
    same "$file $(fingerprint "keys/$file")" "$file $key"
  done <fingerprints
  same "$(cut -d ' ' -f 1 fingerprints)" "$(find keys -type f -printf '%f\n' | LC_ALL=C sort)"
  latcrypt convert --to raw -a ml-dsa-44 keys/ml-dsa-44.key | cmp - ml-dsa-44.raw
  jq -c '{op: "sign", algorithm: "ml-dsa-44", secret_key, message: ""}' pairs.jsonl | latcrypt batch jobs
}

@test "every signature verifies" {
  for file in signatures/*; do
    name=$(basename "$file")
    latcrypt verify -p "keys/${name%%.*}.pub" -s "$file" message
  done
  same "$(find signatures -type f | wc -l)" 7
}

@test "every manifest verifies" {
  ln -s message link
  cp message $'\xff'
  for file in manifest*; do
    run -0 latcrypt batch verify -p keys/ml-dsa-44.pub -p keys/falcon-512.pub --manifest "$file"
    same "$(grep -c ': OK$' <<<"$output")" 3
  done
}

@test "so does every manifest of version 2" {
  mkdir -p tree/empty && cp message tree/$'\xff' && install message tree/run && ln -s run tree/link
  touch tree/a.log
  for hash in kt256 sha256 sha512; do
    run -0 latcrypt batch verify -p keys/ml-dsa-44.pub -p keys/falcon-512.pub --threshold 2 --root tree \
      --manifest "$PROJECT/testvectors/frozen/2/manifest-$hash"
    same "$(grep -c ': OK$' <<<"$output")" 4
    says "latcrypt: comment: frozen"
  done
}

@test "every encrypted file opens" {
  for file in encrypted/*; do
    name=$(basename "$file")
    latcrypt decrypt -k "keys/${name%%.*}.key" "$file" | cmp - message
  done
  same "$(find encrypted -type f | wc -l)" 8
  latcrypt decrypt --passphrase-file passphrase passphrase.age | cmp - message
  latcrypt decrypt -k classic.txt classic.age | cmp - message
}

@test "a newer version of each format is refused by name" {
  refuses() {
    run latcrypt "${@:2}"
    ((status == 1 || status == 2))
    [[ $output == *"$1"* ]] || same "$output" "... $1 ..."
  }
  newer() { sed "s/\"version\":1/\"version\":${2:-2}/" "$1"; }
  refuses "format version 2" verify -p keys/ml-dsa-44.pub -s <(newer signatures/ml-dsa-44.json) message
  refuses "format version 3" batch verify -p keys/falcon-512.pub --root . --manifest <(newer manifest 3)
  der=$(sed '1d;$d' signatures/ml-dsa-44.pem | base64 -d | hex)
  { sed 1q signatures/ml-dsa-44.pem && unhex "${der/020101/020102}" | base64 && sed '$!d' signatures/ml-dsa-44.pem; } >newer.pem
  refuses "format version 2" verify -p keys/ml-dsa-44.pub -s newer.pem message
  der=$(hex keys/ml-dsa-44.der.key)
  refuses "version" sign -k <(unhex "${der/020100/020102}") message
  refuses "v2" decrypt -k keys/ml-kem-512.key <(sed '1s/v1/v2/' encrypted/ml-kem-512.age)
}
