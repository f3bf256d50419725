#!/usr/bin/env bats
# encrypt and decrypt.

load ../helpers

setup() { enter_scratch_with_recipients; }

# The classic key whose 32 bytes are all 0x42.
classic_identity=AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX
classic_recipient=age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj

release() { latcrypt decrypt "$@" >released; }
stanza_types() { sed -n '/^---/q; s/^-> \([^ ]*\).*/\1/p' "$1" | paste -s -d ' '; }

@test "every KEM has its stanza, and opens only with its own key" {
  for name in $(names_of kem); do
    latcrypt keygen -f -a "$name" -o k
    latcrypt keygen -f -a "$name" -o other
    latcrypt encrypt -f -r k.pub -o note.age note.txt
    [ "$name" = mlkem768x25519 ] || name=latcrypt/$name
    same "$(stanza_types note.age)" "$name"
    latcrypt decrypt -k other.key -k k.key note.age | cmp - note.txt
    run -1 latcrypt decrypt -k other.key note.age
    fails_with "note.age: no match: the file is for other keys ($name)"
  done
  same "$(names_of kem | wc -l)" 17
}

@test "one file can be for every KEM, from one file of recipients" {
  for name in $(names_of kem); do latcrypt keygen -q -a "$name" -o "k-$name"; done
  { echo "# the team" && cat dave.pub k-*.pub; } >team
  latcrypt encrypt -R team -r carol.pub -o note.age note.txt
  for key in ./*.key; do latcrypt decrypt -k "$key" note.age | cmp - note.txt; done
}

@test "files of any size round-trip through pipes, empty ones too, on any number of threads" {
  seq 400000 >source
  for size in 0 1 47 65535 65536 65537 327680 589824 589825 851968 2500000; do
    head -c $size source >plain
    latcrypt encrypt -j 4 -r carol.pub plain | latcrypt decrypt -j 1 -k carol.key >back
    cmp back plain
    head -c $size source | latcrypt encrypt -j 1 -a -r "$(<dave.pub)" | latcrypt decrypt -j 4 -k dave.key - >back
    cmp back plain
  done
}

@test "plaintext is private, and nothing but data goes to standard output" {
  umask 022
  run -0 latcrypt encrypt -r carol.pub -o note.age note.txt
  prints ""
  run -0 latcrypt decrypt -k carol.key -o back note.age
  prints ""
  latcrypt decrypt -k carol.key note.age >redirected
  same "$(stat -c %a note.age back redirected | xargs)" "644 600 600"
  run -0 latcrypt decrypt -k carol.key --json -f -o back note.age
  prints '{"index":0,"path":"note.age","status":"ok"}'
}

@test "a cut, altered or extended file leaves no output, and an existing one untouched" {
  seq 300000 >plain
  latcrypt encrypt -r carol.pub -o good plain
  size=$(stat -c %s good)
  start=$(($(head -n 4 good | wc -c) + 16))
  mkdir bad out
  for at in 0 10 100 $((start - 17)) $((start - 1)) $start $((start + 65552)) $((start + 20 * 65552)) $((size - 1)); do
    head -c "$at" good >"bad/cut-$at"
    cp good "bad/altered-$at"
    flip "bad/altered-$at" "$at"
  done
  cat good note.txt >bad/extended
  echo precious >out/old
  for file in bad/*; do
    run -1 latcrypt decrypt -j 4 -k carol.key -o out/new "$file"
    run -1 latcrypt decrypt -j 4 -k carol.key -f -o out/old "$file"
  done
  cd out
  holds old
  same "$(<old)" precious
}

@test "standard output gets the chunks before a fault, and nothing after it" {
  seq 600000 >plain
  latcrypt encrypt -r carol.pub -o file plain
  flip file $(($(head -n 4 file | wc -c) + 16 + 30 * 65552 + 5))
  for threads in 1 8; do
    run -1 release -j $threads -k carol.key file
    fails_with "file: bad payload: found a wrong tag on chunk 30, wanted the bytes that were encrypted"
    head -c $((30 * 65536)) plain | cmp - released
  done
}

@test "a key of the wrong kind gets the command that makes the right one" {
  latcrypt keygen -o alice
  for key in alice.pub alice.key; do
    run -2 latcrypt encrypt -r $key -o out note.txt
    prints "latcrypt: error: $key: found a signing key (ml-dsa-65), wanted an encryption key" \
      "latcrypt: hint: make one with 'latcrypt keygen -a mlkem768x25519 -o NAME'"
  done
  cat carol.pub alice.pub >team
  run -2 latcrypt encrypt -R team -o out note.txt
  fails_with "team: found a signing key (ml-dsa-65), wanted an encryption key"
  run -2 latcrypt decrypt -k alice.key -o out note.txt
  fails_with "alice.key: found a signing key (ml-dsa-65), wanted an encryption key"
  run -2 latcrypt sign -k carol.key -o out note.txt
  prints "latcrypt: error: carol.key: found an encryption key (mlkem768x25519), wanted a signing key" \
    "latcrypt: hint: make one with 'latcrypt keygen -o NAME'"
  run -2 latcrypt verify -p carol.pub note.txt
  fails_with "carol.pub: found an encryption key (mlkem768x25519), wanted a signing key"
  run -2 latcrypt sign -k dave.key -o out note.txt
  fails_with "dave.key: signing needs a secret key, found an age identity"
  [ ! -e out ]
}

@test "the wrong half of a pair is refused, and a secret is never printed" {
  run -2 latcrypt encrypt -r carol.key note.txt
  fails_with "carol.key: encrypting needs a public key, found a secret key"
  run -2 latcrypt encrypt -R dave.key note.txt
  fails_with "dave.key: encrypting needs a public key, found an age identity"
  run -2 latcrypt decrypt -k carol.pub note.txt
  fails_with "carol.pub: decrypting needs a secret key, found a public key"
  run -2 latcrypt decrypt -k dave.pub note.txt
  fails_with "dave.pub: decrypting needs a secret key, found an age recipient"
  run -2 latcrypt encrypt -r $classic_identity note.txt
  fails_with "--recipient: found a secret key itself, wanted a file"
  run -2 latcrypt decrypt -k $classic_identity note.txt
  fails_with "--key: found a secret key itself, wanted a file"
  printf '# mine\n%s\n' "${classic_identity%X}Q" >damaged
  run -2 latcrypt decrypt -k damaged note.txt
  fails_with "damaged: line 2: found a damaged age key, wanted AGE-SECRET-KEY-1... with the right length and checksum"
}

@test "no recipient in a list is passed over" {
  for line in "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 eve@host" age1yubikey1qwt50d05nh5v age1qqqq "$(latcrypt convert --to json carol.pub)"; do
    for first in dave.pub carol.pub; do
      { cat $first && echo "$line"; } >team
      run -2 latcrypt encrypt -R team note.txt
      [[ ${lines[0]} == "latcrypt: error: team: line $(wc -l <team): found "* ]]
    done
  done
  printf '%s%s' "$(<carol.pub)" "$(<dave.pub)" >joined
  latcrypt encrypt -R joined note.txt | latcrypt decrypt -k dave.key | cmp - note.txt
  echo "# nobody" >team
  run -2 latcrypt encrypt -R team -r carol.pub note.txt
}

@test "a key that is commented out of a list gets no stanza" {
  latcrypt keygen -q -a ml-kem-768 -o left
  sed 's/^/# /' left.pub >wrapped
  printf ' # %s\n' "$(tr -d '\n' <left.pub)" >joined
  for comment in wrapped joined; do
    for name in carol dave; do
      cat $comment $name.pub >team
      latcrypt encrypt -f -R team -o out note.txt
      latcrypt decrypt -k $name.key out | cmp - note.txt
      run -1 latcrypt decrypt -k left.key out
    done
    run -2 latcrypt encrypt -R $comment note.txt
    fails_with "$comment: found a PEM block only in a comment, wanted at least one recipient"
  done
}

@test "key files are read as Windows saves them" {
  for name in dave.pub dave.key; do
    { printf '\xff\xfe' && printf '# key\n\n  %s' "$(<$name)" | sed 's/$/\r/' | iconv -t UTF-16LE; } >"saved-$name"
  done
  latcrypt encrypt -R saved-dave.pub note.txt | latcrypt decrypt -k saved-dave.key | cmp - note.txt
}

@test "a file cannot stand in for a recipient by having its name" {
  echo $classic_identity >classic.key
  cp carol.pub $classic_recipient
  latcrypt encrypt -r $classic_recipient note.txt | latcrypt decrypt -k classic.key | cmp - note.txt
  cp carol.pub age1
  latcrypt encrypt -r age1 note.txt | latcrypt decrypt -k carol.key | cmp - note.txt
}

@test "classic keys, post-quantum keys and passphrases do not mix" {
  latcrypt keygen -a ml-kem-512 -o kem
  for key in carol.pub kem.pub; do
    run -2 latcrypt encrypt -r $key -r $classic_recipient -o out note.txt
    fails_with "found both post-quantum and classic recipients, wanted one kind"
  done
  run -2 latcrypt encrypt -r carol.pub --passphrase -o out note.txt
  fails_with "--passphrase does not go with --recipient"
  run -2 latcrypt encrypt -o out note.txt
  fails_with "--recipient, --recipients-file or --passphrase is required"
  [ ! -e out ]
}

@test "a recipient of low order is refused" {
  run -2 latcrypt encrypt -r age1qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq5cu47z note.txt
  fails_with "age1qqqqqqqqqqqqqqqq...: found an X25519 point of low order, wanted a public key"
}

@test "a passphrase protects a file, or the key that opens it" {
  echo "open sesame" >pass
  echo "open barley" >wrong
  latcrypt encrypt --passphrase-file pass -o note.age note.txt
  grep -qaE '^-> scrypt [^ ]{22} 18$' note.age
  latcrypt decrypt --passphrase-file pass note.age | cmp - note.txt
  run -1 latcrypt decrypt --passphrase-file wrong note.age
  fails_with "note.age: no match: the passphrase is wrong"
  run -1 latcrypt decrypt -k carol.key note.age
  run -2 setsid -w "$LATCRYPT" decrypt note.age
  fails_with "note.age: a passphrase is needed, and there is no terminal to ask on"
  latcrypt keygen -a ml-kem-768 --passphrase-file pass -o locked
  latcrypt encrypt -f -r locked.pub -o note.age note.txt
  latcrypt decrypt -k locked.key --passphrase-file pass note.age | cmp - note.txt
  run -2 latcrypt decrypt -k locked.key --passphrase-file wrong note.age
  run -2 latcrypt decrypt note.age
  fails_with "note.age: a secret key is needed (latcrypt/ml-kem-768)"
}

@test "no header is written or read past the limits" {
  yes "$(<dave.pub)" | head -n 1023 >team
  latcrypt encrypt -R team -r carol.pub -o full.age note.txt
  latcrypt decrypt -k carol.key full.age | cmp - note.txt
  run -2 latcrypt encrypt -R team -r carol.pub -r carol.pub -o out note.txt
  fails_with "the header passes the limit of 1024 stanzas"
  latcrypt keygen -a ml-kem-1024 -o big
  yes -- "$(<big.pub)" | head -n $((1000 * $(wc -l <big.pub))) >team
  run -2 latcrypt encrypt -R team -o out note.txt
  fails_with "the header passes the limit of 2 MiB"
  sed '1a -> one-more\n' full.age >over.age
  run -2 latcrypt decrypt -k carol.key -o out over.age
  fails_with "over.age: the header passes the limit of 1024 stanzas"
  run -2 latcrypt decrypt -k carol.key -o out - < <(printf 'age-encryption.org/v1\n-> ' && tr '\0' x </dev/zero)
  fails_with "-: the header passes the limit of 2 MiB"
  [ ! -e out ]
}

@test "an output replaces a file only with --force, and never an input or a key" {
  latcrypt encrypt -r carol.pub -o note.age note.txt
  run -2 latcrypt decrypt -k carol.key -o note.txt note.age
  fails_with "note.txt: the file exists already"
  ln note.txt linked
  for out in note.txt linked carol.pub; do
    run -2 latcrypt encrypt -f -r carol.pub -o $out note.txt
    fails_with "$out: the output is also an input or a key"
  done
  run -2 latcrypt encrypt -f -r carol.pub -o linked <note.txt
  run -2 latcrypt decrypt -f -k carol.key -o carol.key note.age
  run -2 latcrypt decrypt -k carol.key -o /dev/full note.age
  fails_with "note.age: /dev/full: cannot write: no space left on device"
  same "$(<note.txt)" "pay 10 to carol"
}

@test "a terminal gets armor, but no binary ciphertext" {
  need_program script
  run -2 script -qec "$LATCRYPT encrypt -r carol.pub note.txt" /dev/null
  [[ $output == "latcrypt: error: binary ciphertext is not written to a terminal"* ]]
  run -2 script -qec "$LATCRYPT encrypt -r carol.pub -o /dev/tty note.txt" /dev/null
  script -qec "$LATCRYPT encrypt -a -r carol.pub note.txt" /dev/null >pasted
  latcrypt decrypt -k carol.key pasted | cmp - note.txt
}

@test "inspect describes age files and keys, without a secret" {
  seq 400000 >plain
  latcrypt keygen -a ml-kem-512 -o kem
  latcrypt encrypt -r carol.pub -r kem.pub -r dave.pub -o binary plain
  latcrypt encrypt -r $classic_recipient -a -o armor plain
  run -0 latcrypt inspect binary
  prints binary: "  type:       age-file" "  format:     binary" "  stanzas:    3" \
    "  recipients: latcrypt/ml-kem-512, 2 mlkem768x25519" "  size:       $(wc -c <plain)"
  same "$(latcrypt inspect --json armor - <binary | jq -r '.format, .size' | xargs)" \
    "armor $(wc -c <plain) binary $(wc -c <plain)"
  run -2 latcrypt inspect - < <(head -c 100 binary)
  fails_with "-: bad header: found the end of the file, wanted the rest of the header"
  fingerprint=$(latcrypt convert --to der dave.pub | sha256sum | cut -c -64)
  run -0 latcrypt inspect dave.key
  prints dave.key: "  type:       secret-key" "  format:     age" "  algorithm:  mlkem768x25519" \
    "  key:        $fingerprint" "  keys:       1"
  echo $classic_recipient | cat - dave.pub >team
  run -0 latcrypt inspect --json team
  prints '{"index":0,"path":"team","status":"ok","type":"public-key","format":"age","algorithm":"mixed","keys":2}'
}
