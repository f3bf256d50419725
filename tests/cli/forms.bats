#!/usr/bin/env bats
# Keys and signatures as services, secret stores and other tools hand them over.

load ../helpers

setup() {
  enter_scratch_with_keys
  latcrypt sign -q -k alice.key --format raw -o raw.sig note.txt
  echo "pay 99 to mallory" >changed.txt
}

fingerprint() { latcrypt inspect --json "$@" | jq -r .key; }

# wrap FILE: writes it in each wrapping, in the folder `wrapped`.
wrap() {
  rm -rf wrapped && mkdir wrapped
  base64 -w 0 "$1" >wrapped/base64
  base64 "$1" >wrapped/folded
  basenc --base64url -w 0 "$1" | tr -d = >wrapped/url
  od -An -v -tx1 "$1" >wrapped/hex
  echo "0x$(hex "$1")" >wrapped/number
  jq -Rs . wrapped/folded >wrapped/string
  jq -R '{KeyId: "arn:example:key/1234abcd-12ab-34cd-56ef-1234567890ab", Value: .}' wrapped/base64 |
    sed 's/+/\\u002B/g; s,/,\\/,g' >wrapped/reply
  { printf 'kind: Secret\ndata:\n  value: |-\n' && sed 's/^/    /' wrapped/folded && echo "type: Opaque"; } >wrapped/yaml
  echo "export VALUE='$(cat wrapped/base64)'" >wrapped/variable
}

# wrap_text FILE: the same, and as text that has been quoted.
wrap_text() {
  wrap "$1"
  jq -Rs '{SecretString: .}' "$1" >wrapped/member
  jq -Rs . "$1" | jq -R . >wrapped/twice
  jq -Rs . "$1" | sed 's/^"//; s/"$//' >wrapped/escapes
}

# Adds a copy of each wrapping as another system might save it.
save_otherwise() {
  local file
  for file in wrapped/*; do
    { printf '\xef\xbb\xbf' && sed 's/^/  /; s/$/ \r/' "$file"; } >"$file.crlf"
    iconv -t UTF-16 "$file" >"$file.wide"
  done
}

@test "a signature verifies in every wrapping, and only for its message" {
  latcrypt sign -q -k alice.key note.txt
  wrap raw.sig
  save_otherwise
  for file in wrapped/*; do
    latcrypt verify -q -p alice.pub -s "$file" note.txt
    [[ $file == *.* ]] || run -1 latcrypt verify -p alice.pub -s "$file" changed.txt
  done
  wrap_text note.txt.sig
  sed '1d;$d' note.txt.sig | base64 -d >wrapped/der
  { echo "-----BEGIN SIGNATURE-----" && base64 raw.sig && echo "-----END SIGNATURE-----"; } >wrapped/pem
  for file in wrapped/*; do
    latcrypt verify -q -p alice.pub -s "$file" note.txt
  done
}

@test "a key is the same in every wrapping" {
  latcrypt convert --to der -o key.der alice.key
  latcrypt convert --to json -o key.json alice.key
  latcrypt convert --to raw -o pub.raw alice.pub
  latcrypt keygen -q -a mlkem768x25519 --format age -o age
  for case in "wrap key.der alice" "wrap_text alice.key alice" "wrap_text key.json alice" "wrap pub.raw alice" "wrap_text age.key age"; do
    read -r how file owner <<<"$case"
    "$how" "$file"
    save_otherwise
    same "$file $(fingerprint wrapped/* | sort -u)" "$file $(fingerprint "$owner.pub")"
  done
}

@test "a document with two candidates is refused, and a wrapped signature is never replaced" {
  jq -n --arg a "$(base64 -w 0 alice.pub)" --arg b "$(base64 -w 0 bob.pub)" '{$a, $b}' >two
  run -2 latcrypt verify -p two -s raw.sig note.txt
  fails_with "two: found a document with several keys or signatures, wanted one value"
  base64 raw.sig >note.txt.sig
  run -2 latcrypt sign -k alice.key note.txt
}

@test "a raw key goes by its size, or else by --algorithm" {
  latcrypt convert --to raw alice.pub | base64 >public
  latcrypt verify -p public -s raw.sig note.txt
  latcrypt keygen -q -o k
  latcrypt convert --to raw k.key | hex >seed
  run -2 latcrypt sign -k seed note.txt
  fails_with "seed: found a raw key that could be of ml-dsa-44, ml-dsa-65 or ml-dsa-87, wanted one that names its set"
  [[ $output == *--algorithm* && $output != *"$(cat seed)"* ]]
  latcrypt sign -k seed -a ml-dsa-65 note.txt
  latcrypt verify -p k.pub note.txt
  run -2 latcrypt sign -k k.key -a ml-dsa-44 note.txt
  fails_with "k.key: found ml-dsa-65, wanted ml-dsa-44"
}

@test "a raw key decrypts by the file's stanza, and none encrypts if its set is in doubt" {
  latcrypt keygen -q -a ml-kem-768 -o kem
  latcrypt encrypt -r <(latcrypt convert --to raw kem.pub | base64) -o note.age note.txt
  latcrypt decrypt -k <(latcrypt convert --to raw kem.key | base64) note.age | cmp - note.txt
  latcrypt keygen -q -a ml-dsa-44 -o small
  latcrypt convert --to raw -o small.raw small.pub
  run -2 latcrypt encrypt -r small.raw -o lost.age note.txt
  fails_with "small.raw: found a raw key that could be of ml-dsa-44 or firesaber, wanted one that names its set"
}

@test "several keys: others are passed over, and the one that matched is named" {
  latcrypt keygen -q -a ml-kem-768 -o kem
  latcrypt keygen -q -a falcon-512 -o falcon
  mkdir keys
  cp ./*.pub bob.key note.txt keys
  echo "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl" >keys/ssh
  cat kem.pub bob.pub alice.pub bob.key >ring
  for name in kem bob alice; do latcrypt convert --to json $name.pub | jq ".kid = \"$name\""; done |
    jq -s '{keys: ([{kty: "RSA", n: "AQAB", e: "AQAB"}] + .)}' >set.json
  for name in keys/alice.pub ring#3 set.json#alice; do
    run -0 latcrypt verify -p "${name%[/#]*}" -s raw.sig note.txt
    prints "note.txt: OK (signed by $name, $(fingerprint alice.pub))"
    run -1 latcrypt verify -p "${name%[/#]*}" -s raw.sig changed.txt
  done
  same "$(latcrypt verify --json -p keys -s raw.sig note.txt | jq -r .key_name)" keys/alice.pub
  run -0 latcrypt verify -p bob.pub -p alice.pub -s raw.sig note.txt
  prints "note.txt: OK" "latcrypt: signer: alice.pub, $(fingerprint alice.pub)"

  latcrypt sign -q -k falcon.key note.txt
  run -1 latcrypt verify -p keys --context release note.txt
  rm keys/{alice,bob,falcon}.pub
  run -2 latcrypt verify -p keys note.txt
  fails_with "keys: found no public key for signatures in the folder, wanted at least one"
}

@test "env:NAME is a variable and never a file" {
  cp bob.key env:KEY
  KEY=$(base64 alice.key) latcrypt sign -k env:KEY note.txt
  KEY=$(cat alice.pub) latcrypt verify -p env:KEY note.txt
  KEY='' run -2 latcrypt sign -k env:KEY changed.txt
  fails_with "env:KEY: the variable is empty or not set"
  secret=$(latcrypt convert --to der alice.key | base64 -w 0)
  run -2 latcrypt sign -k "env:$secret" changed.txt
  [[ $output != *"${secret:20:20}"* ]]
}

@test "what we cannot use is an error with its name" {
  refuses() {
    run -2 latcrypt verify -p "$1" -s "$2" note.txt
    [[ $output == *"found $3"* ]] || same "$output" "$3"
  }
  printf -- '-----BEGIN PGP SIGNATURE-----\n\niHUEABYK\n=Zm9v\n-----END PGP SIGNATURE-----\n' >pgp.asc
  refuses alice.pub pgp.asc "an OpenPGP signature"
  { printf '\x88\x75\x04' && head -c 116 raw.sig; } >pgp.sig
  refuses alice.pub pgp.sig "an OpenPGP signature"
  printf -- '-----BEGIN SSH SIGNATURE-----\nU1NIU0lH\n-----END SSH SIGNATURE-----\n' >ssh.sig
  refuses alice.pub ssh.sig "an SSH signature"
  head -c 3293 raw.sig | base64 >round3.sig
  refuses alice.pub round3.sig "the size of a signature of round-3 Dilithium"
  echo "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC user" >ssh.pub
  refuses ssh.pub raw.sig "an SSH key"
  { unhex 30820334300f060b2b0601040181b01a05060105000382031f00 && head -c 798 raw.sig; } >kyber.der
  refuses kyber.der raw.sig "a key of round-3 Kyber"
  head -c 3300 raw.sig >cut.sig
  run -1 latcrypt verify -p alice.pub -s cut.sig note.txt
}

@test "decrypt takes -i, and passes over what it cannot use" {
  latcrypt keygen -q -a mlkem768x25519 --format age -o age
  latcrypt encrypt -r age.pub -o note.age note.txt
  echo AGE-PLUGIN-YUBIKEY-1PPPPPPPPPPPPPPPPW8J2SW >plugin
  cat plugin age.key >both
  printf -- '-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaA==\n-----END OPENSSH PRIVATE KEY-----\n' >ssh
  latcrypt decrypt -i ssh -i plugin -i alice.key -i both note.age | cmp - note.txt
  run -2 latcrypt decrypt -i plugin note.age
  fails_with "plugin: line 1: found a key for an age plugin, wanted one of age's own"
}

@test "every pre-hash of FIPS 204 signs, is recorded, and is no other" {
  for hash in sha{,3-}{224,256,384,512} sha512-{224,256} shake{128,256}; do
    latcrypt sign -q -k alice.key --prehash "$hash" note.txt
    same "$(latcrypt inspect --json note.txt.sig | jq -r .prehash)" "$hash"
    latcrypt verify -q -p alice.pub note.txt
  done
  run -1 latcrypt verify -p alice.pub --prehash shake128 note.txt
}
