#!/usr/bin/env bats
# sign and verify.

load ../helpers

setup() { enter_scratch_with_keys; }

@test "a signature in any format verifies until the file changes" {
  for format in pem json raw; do
    echo "pay 10" >note.txt
    latcrypt sign -k alice.key --format $format note.txt
    run -0 latcrypt verify -p bob.pub -p alice.pub note.txt
    same "${lines[0]}" "note.txt: OK"
    echo "pay 99" >note.txt
    run -1 latcrypt verify -p alice.pub note.txt
    prints "note.txt: FAILED (the signature does not match)"
  done
}

@test "key, context and pre-hash must all agree" {
  latcrypt sign -k alice.key --context release --prehash sha512 note.txt
  latcrypt verify -p alice.pub --context release note.txt
  run -1 latcrypt verify -p alice.pub note.txt
  run -1 latcrypt verify -p bob.pub --context release note.txt
  [[ $output == "note.txt: FAILED (note.txt.sig: signed by another key, "* ]]
  run -1 latcrypt verify -p alice.pub --context release --prehash sha256 note.txt
  prints "note.txt: FAILED (note.txt.sig: found the pre-hash sha512, wanted the pre-hash sha256)"
}

@test "signing is hedged unless it is asked to be deterministic" {
  signature() { latcrypt sign -k alice.key -o - "$@" note.txt; }
  [ "$(signature)" != "$(signature)" ]
  same "$(signature --deterministic)" "$(signature --deterministic)"
}

@test "the wrong kind of key is explained, and nothing is written" {
  run -2 latcrypt sign --key alice.pub note.txt
  prints "latcrypt: error: alice.pub: signing needs a secret key, found a public key" \
    "latcrypt: hint: use the secret key file that keygen wrote"
  [ ! -e note.txt.sig ]
  run -2 latcrypt verify -p alice.key note.txt
  fails_with "alice.key: verifying needs a public key, found a secret key"
}

@test "a missing or cut signature is invalid, and a missing file is an error" {
  run -1 latcrypt verify -p alice.pub note.txt
  prints "note.txt: FAILED (note.txt.sig: the signature is missing)"
  for format in pem json raw; do
    latcrypt sign -f -k alice.key --format $format note.txt
    truncate -s 1000 note.txt.sig
    run -1 latcrypt verify -p alice.pub note.txt
    [[ $output == "note.txt: FAILED (note.txt.sig: found "* ]]
  done
  run -2 latcrypt verify -p alice.pub gone.txt
  fails_with "gone.txt: cannot open: no such file or directory"
}

@test "a pipe is signed in full, and cannot be read twice" {
  seq 300000 >numbers
  { head -c 5 numbers && sleep 0.1 && tail -c +6 numbers; } | latcrypt sign -k alice.key -o numbers.sig -
  latcrypt verify -p alice.pub numbers
  latcrypt verify -p <(cat alice.pub) -s <(cat numbers.sig) <(seq 300000)
  run -2 latcrypt sign -k - -o empty.sig - <alice.key
  fails_with "-: found one stream named twice, wanted it once"
}

@test "an input or a key is never overwritten, by any link" {
  ln note.txt hard
  ln -s alice.key soft
  for name in note.txt hard soft; do
    run -2 latcrypt sign -f -k alice.key -o $name note.txt
    fails_with "$name: the output is also an input or a key"
  done
  echo precious >note.txt.sig
  run -2 latcrypt sign -k alice.key note.txt note.txt.sig
  same "$(cat note.txt note.txt.sig)" $'pay 10 to carol\nprecious'
}

@test "without --force, only a signature is replaced" {
  latcrypt sign -k bob.key -o out note.txt
  latcrypt sign -k bob.key -o out note.txt
  run -2 latcrypt sign -k alice.key -o bob.key note.txt
  fails_with "bob.key: the file exists already"
  latcrypt verify -p bob.pub -s out note.txt
}

@test "a failed write is an error, and the old signature stays" {
  run -2 latcrypt sign -k alice.key -o /dev/full note.txt
  fails_with "note.txt: /dev/full: cannot write: no space left on device"
  latcrypt sign -k alice.key note.txt
  limited() (ulimit -f 1 && latcrypt "$@")
  run -2 limited sign -f -k bob.key note.txt
  fails_with "note.txt: note.txt.sig: cannot write: file too large"
  holds alice.key alice.pub bob.key bob.pub note.txt note.txt.sig
  latcrypt verify -p alice.pub note.txt
  unheard() { latcrypt "$@" >/dev/full; }
  run -2 unheard verify -p alice.pub note.txt
  fails_with "standard output: cannot write: no space left on device"
}

@test "a signal leaves no temporary file" {
  "$LATCRYPT" sign -k alice.key -o endless.sig /dev/zero &
  for _ in {1..100}; do compgen -G '.latcrypt-*' && break || sleep 0.05; done
  kill -TERM $!
  wait $! || same $? 143
  holds alice.key alice.pub bob.key bob.pub note.txt
}

@test "a file that could pass for a manifest's closing message is not signed" {
  mkdir tree
  printf 'latcrypt-manifest\0rest' >tree/forged
  run -2 latcrypt sign -k alice.key tree/forged
  fails_with "tree/forged: found the bytes that begin a manifest's closing message, wanted others"
  run -2 latcrypt batch sign -k alice.key tree
  same "$(ls -A tree)" forged
}

@test "one large file shows a progress bar on a terminal" {
  need_program expect
  truncate -s 100G huge
  run -0 expect -f - <<'END'
spawn $env(LATCRYPT) sign -k alice.key huge
expect -re {\[[#.]{24}\] \d+%  0 files, \d+ MB} { send "\003" } default { exit 1 }
expect eof
END
  holds alice.key alice.pub bob.key bob.pub huge note.txt
}

@test "a file that holds more than a signature is not replaced without --force" {
  latcrypt sign -q -k alice.key note.txt
  local extra
  for extra in "my notes" $'-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----'; do
    { cat note.txt.sig && echo "$extra"; } >mixed
    run -2 latcrypt sign -k alice.key -o mixed note.txt
    grep -qF -- "$extra" mixed
  done
}

@test "a device under the name FILE.sig is not written to" {
  ln -s /dev/null note.txt.sig
  run -2 latcrypt sign -k alice.key note.txt
  [[ $output == *"note.txt.sig: found "*", wanted a file to write"* ]]
}

@test "a list from find -print0 without -0 is not taken for UTF-16" {
  touch a b ab
  printf 'a\0b\0' >list
  run -2 latcrypt batch sign -k alice.key --files-from list
  fails_with "list: found a NUL byte, wanted one path a line"
}
