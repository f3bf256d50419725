#!/usr/bin/env bats
# Each limit is refused by name within 128 MiB. Where an input has no end, the refusal also shows
# that it was not read on.

load ../helpers

setup() {
  enter_scratch_with_keys
  latcrypt keygen -q -a ml-kem-512 -o carol
  make_dump -n 2 -f 0 dump
}

# refuses STATUS WORDS ARGUMENT...
refuses() {
  run "-$1" capped "${@:3}"
  [[ $output == *"$2"* ]] || same "$output" "... $2 ..."
}

endless() { yes "$1" | tr -d '\n'; }
repeated() { endless "$1" | head -c "$(($2 * ${#1}))"; }

@test "a key, a signature or a certificate past 1 MiB" {
  refuses 2 "limit of 1 MiB" sign -k /dev/zero note.txt
  refuses 2 "limit of 1 MiB" verify -p /dev/zero note.txt
  refuses 2 "limit of 1 MiB" verify -p alice.pub -s /dev/zero note.txt
  refuses 2 "limit of 1 MiB" decrypt -k /dev/zero note.txt
  { echo "-----BEGIN CERTIFICATE-----" && repeated A 2000000 && printf '\n-----END CERTIFICATE-----\n'; } >large.pem
  refuses 2 "limit of 1 MiB" batch certs --ca dump/root.pem large.pem
}

@test "a line past 16 MiB" {
  latcrypt batch sign -k alice.key --manifest list note.txt
  refuses 2 "16 MiB" batch verify -p alice.pub --root . --manifest <(head -n 1 list && endless x)
  refuses 2 "16 MiB" batch sign -k alice.key --files-from <(endless x)
  refuses 2 "16 MiB" polymul --ring-of saber <(endless 1)
  refuses 2 "16 MiB" batch jobs <(repeated x 200000000)
  { printf '{"c":"' && repeated A 20000000 && echo '"}'; } >long.jsonl
  refuses 2 "16 MiB" batch certs --ca dump/root.pem --field c long.jsonl
}

@test "nesting past 64, and a line of millions of values" {
  deep="{\"c\":$(repeated '[' 100000)"
  refuses 2 "64" batch jobs <<<"$deep"
  refuses 2 "64" kat - <<<"$deep"
  refuses 2 "64" batch certs --ca dump/root.pem --field c - <<<"${deep/c/other}"
  { printf '{"c":[' && repeated 0, 8000000 && echo '0]}'; } >wide.jsonl
  latcrypt batch sign -k alice.key --manifest list note.txt
  refuses 2 "limit of 65536 values" batch verify -p alice.pub --root . --manifest <(head -n 1 list && cat wide.jsonl)
  refuses 1 "FAILED (malformed" batch certs --ca dump/root.pem --field c wide.jsonl
  refuses 2 "wanted a string" batch jobs <(sed 's/"c"/"op":"sign","message"/' wide.jsonl)
  { unhex 308006092a864886f70d010702a0803080020101 && repeated $'\x30\x80' 100000; } >deep.p7b
  refuses 1 "FAILED (malformed" batch certs --ca dump/root.pem deep.p7b
}

@test "an age header past 2 MiB, 1,024 stanzas or a work factor of 22" {
  header() { echo age-encryption.org/v1 && "$@"; }
  refuses 2 "2 MiB" decrypt -k carol.key <(header echo "-> x" && yes "$(repeated A 64)")
  refuses 2 "1024" decrypt -k carol.key <(header yes -- $'-> x\n')
  echo secret >pass
  latcrypt encrypt --passphrase-file pass note.txt | sed '2s/ 18$/ 23/' >costly.age
  refuses 2 "22" decrypt --passphrase-file pass costly.age
}

@test "an encrypted key past 10 million iterations or 1 GiB" {
  element() { printf '%s%02x%s' "$1" $((${#2} / 2)) "$2"; }
  oid() { element 06 "$1"; }
  # key_with KDF-OID COSTS
  key_with() {
    local block kdf cipher
    block=$(element 04 "$(repeated 00 16)")
    kdf=$(element 30 "$(oid "$1")$(element 30 "$block$2")")
    cipher=$(element 30 "$(oid 60864801650304012a)$block")
    unhex "$(element 30 "$(element 30 "$(oid 2a864886f70d01050d)$(element 30 "$kdf$cipher")")$block")"
  }
  refuses 2 "10000000" sign -k <(key_with 2a864886f70d01050c 020400989681) note.txt
  refuses 2 "1 GiB" sign -k <(key_with 2b06010401da47040b 0203200000020108020101) note.txt
}

@test "a ring past 65,536 coefficients or a modulus of 2^31" {
  refuses 2 "65536" polymul --ring cyclic -n 65537 --modulus 3
  refuses 2 "2147483647" polymul --ring cyclic -n 4 --modulus 2147483648
  printf '{"a":[%s1],"b":[%s1]}\n' "$(repeated 0, 65535)" "$(repeated 0, 65535)" >largest
  same "$(capped polymul --ring negacyclic -n 65536 --modulus 2147483647 largest | jq -c '.c[-3:]')" "[0,2147483646,0]"
}
