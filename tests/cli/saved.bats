#!/usr/bin/env bats
# Every kind of text input gives the same result however it was saved.

load ../helpers

setup() { enter_scratch_with_keys; }

crlf() { sed 's/$/\r/'; }
marked() { printf '\xef\xbb\xbf' && cat; }
utf16() { crlf | iconv -t UTF-16; }
utf16be() { marked | iconv -f UTF-8 -t UTF-16BE; }
blank_lines() { echo && sed G; }
indented() { sed 's/^/    /'; }
reordered() { jq -c 'to_entries | reverse | from_entries'; }

# alike FILE ARGUMENT...: the command reads `input`, which is FILE in each form.
alike() {
  local form expected forms=(crlf marked utf16 utf16be blank_lines indented)
  [ "$(head -c 1 "$1")" != "{" ] || forms+=(reordered)
  cp "$1" input
  expected=$(latcrypt "${@:2}")
  [ -n "$expected" ]
  for form in "${forms[@]}"; do
    "$form" <"$1" >input
    same "$form $(latcrypt "${@:2}")" "$form $expected"
  done
}

@test "keys and signatures" {
  for format in pem json; do
    latcrypt convert -f --to $format -o secret alice.key
    latcrypt convert -f --to $format -o public alice.pub
    latcrypt sign -k alice.key --format $format note.txt
    alike secret sign -k input --deterministic -o - note.txt
    alike public verify -p input note.txt
    alike note.txt.sig verify -p alice.pub -s input note.txt
  done
}

@test "manifests and job streams" {
  latcrypt batch sign -k alice.key --manifest list note.txt bob.pub
  alike list batch verify -p alice.pub --manifest input
  latcrypt sign -k alice.key --format json note.txt
  jq -c --arg message "$(base64 note.txt)" '{op: "verify", id: (1, 2), key: "alice", $message, signature}' note.txt.sig >stream
  alike stream batch jobs --keys . input
}

@test "dumps" {
  make_dump -n 3 -f 0 dump
  awk '/BEGIN/ && ++n > 3 { exit } 1' dump/dump.pem >leaves.pem
  jq -Rsc 'scan("(?s)-----BEGIN.*?END CERTIFICATE-----") | {n: 1, c: .}' leaves.pem >leaves.jsonl
  verdicts() { "$LATCRYPT" batch certs --ca dump/root.pem --untrusted dump/dump.pem --json "$@" | jq -c 'del(.source)'; }
  latcrypt() { verdicts "$@"; }
  alike leaves.pem input
  alike leaves.jsonl --field c input
}

@test "lists of files, where indentation is part of a name and shows in the error" {
  printf '%s\n' note.txt bob.pub >paths
  for form in crlf marked utf16 utf16be blank_lines; do
    "$form" <paths >input
    same "$(latcrypt batch sign -k alice.key --files-from input | xargs)" "note.txt: OK bob.pub: OK"
  done
  run -2 latcrypt batch sign -k alice.key --files-from <(indented <paths)
  says "    note.txt: FAILED (cannot open: no such file or directory)"
}
