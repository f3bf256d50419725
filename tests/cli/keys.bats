#!/usr/bin/env bats
# keygen, batch keygen, inspect and convert.

load ../helpers

setup() { enter_scratch_with_keys; }

fingerprint() { latcrypt inspect --json "$@" | jq -r .key; }

@test "keygen writes a private seed-only key, and the fingerprint hashes the SPKI" {
  latcrypt keygen -o k --format der --seed "$(seed 7)"
  same "$(hex k.key)" "3034020100300b060960864801650304031204228020$(seed 7)"
  same "$(stat -c %a k.key)" 600
  same "$(fingerprint k.key)  k.pub" "$(sha256sum k.pub)"
}

@test "a JSON key has the thumbprint that RFC 9964 gives" {
  latcrypt keygen -a MLDSA44 -o k --format json --seed "$(seed 0)"
  digest=$(jq -jcS 'del(.priv)' k.key | sha256sum)
  same "$(unhex "${digest%% *}" | basenc --base64url)" T4xl70S7MT6Zeq6r9V9fPJGVn76wfnXJ21-gyo0Gu6o=
}

@test "keygen writes both files or neither, and replaces only with --force" {
  rm bob.key
  run -2 latcrypt keygen -o bob
  fails_with "bob.pub: the file exists already"
  ln -s /dev/full full.pub
  run -2 latcrypt keygen -o full
  fails_with "full.pub: cannot write: no space left on device"
  holds alice.key alice.pub bob.pub full.pub note.txt
  latcrypt keygen -f -o bob
  same "$(fingerprint bob.key)" "$(fingerprint bob.pub)"
}

@test "batch keygen writes distinct pairs, as files or as lines" {
  run -0 latcrypt batch keygen -a ml-dsa-44 -n 40 --out-dir keys
  same "${lines[39]}" "keys/39.key: OK"
  same "$(fingerprint keys/*.key)" "$(fingerprint keys/*.pub)"
  same "$(fingerprint keys/*.key | sort -u | wc -l)" 40
  latcrypt batch keygen -a ml-dsa-44 -n 3000 -o keys.jsonl
  same "$(stat -c %a keys.jsonl)" 600
  same "$(jq .index keys.jsonl)" "$(seq 0 2999)"
  tail -1 keys.jsonl | jq -r .secret_key | base64 -d >last.raw
  same "$(latcrypt convert --to raw --public -a ml-dsa-44 last.raw | base64 -w0)" \
    "$(tail -1 keys.jsonl | jq -r .public_key)"
}

@test "keys and signatures survive every conversion" {
  latcrypt sign -k alice.key note.txt
  for file in alice.key alice.pub; do
    latcrypt convert --to json $file | latcrypt convert --to der - | latcrypt convert --to raw - |
      latcrypt convert --to pem -a ml-dsa-65 - | cmp - $file
  done
  latcrypt convert --to pem --public alice.key | cmp - alice.pub
  latcrypt convert --to json note.txt.sig | latcrypt convert --to raw - |
    latcrypt convert --to pem -p alice.pub - | cmp - note.txt.sig
  run -2 latcrypt convert --to der -f -o alice.key alice.key
  fails_with "alice.key: the output is also an input or a key"
}

@test "a key is read however it was saved" {
  sed 's/$/\r/' alice.key >crlf
  { printf '\xef\xbb\xbfmy key:\n' && sed 's/^/    /' alice.key && echo regards; } >mail
  iconv -t UTF-16 alice.key >wide
  tr -d '\n' <alice.key >one-line
  cat alice.pub alice.key >pair
  latcrypt convert --to json alice.key | jq '.kid = "a"' | iconv -t UTF-16BE >wide.json
  for file in crlf mail wide one-line pair wide.json; do
    latcrypt convert --to pem $file | cmp - alice.key
  done
}

@test "a damaged key gets one error that does not quote it" {
  head -2 alice.key >cut.pem
  run -2 latcrypt inspect cut.pem
  fails_with "cut.pem: found a PEM BEGIN line without its END line, wanted both"
  latcrypt convert --to der alice.key | head -c 40 >cut.der
  run -2 latcrypt sign -k cut.der note.txt
  fails_with "cut.der: found DER that is cut short, wanted a complete element"
  latcrypt convert --to json alice.key | head -c -9 >cut.json
  run -2 latcrypt inspect cut.json
  fails_with "cut.json: found JSON that is cut short, wanted a complete value"
  latcrypt convert --to json alice.key | sed 's/"priv":"A/"priv":"B/' >mixed.json
  run -2 latcrypt inspect mixed.json
  fails_with 'mixed.json: found a "pub" that does not belong to "priv", wanted a consistent key'
  run -2 latcrypt sign -k /dev/zero note.txt
  fails_with "/dev/zero: the file passes the limit of 1 MiB"
}

@test "a passphrase is needed, kept by convert, and dropped only on request" {
  printf 'open sesame\r\nsecond line\n' >right
  echo wrong >wrong
  latcrypt keygen -o k --passphrase-file right --seed "$(seed 0)"
  run -0 latcrypt inspect k.key
  prints "k.key:" "  type:       secret-key" "  format:     pem" \
    "  encryption: pbkdf2-hmac-sha256, 600000 iterations, aes-256-cbc"
  run -2 latcrypt sign -k k.key --passphrase-file wrong note.txt
  fails_with "k.key: the passphrase does not open this key"
  run -2 setsid -w "$LATCRYPT" sign -k k.key note.txt
  fails_with "k.key: a passphrase is needed, and there is no terminal to ask on"
  run -2 latcrypt convert --to json --passphrase-file right k.key
  fails_with "a json key cannot have a passphrase; use pem or der, or --no-passphrase"
  latcrypt convert --to der --passphrase-file right -o k.der k.key
  same "$(latcrypt inspect --json k.der | jq 'has("encryption")')" true
  printf 'open sesame' | latcrypt convert --to pem --no-passphrase --passphrase-file - k.der |
    cmp - alice.key
}

@test "the terminal asks for a passphrase and does not show it" {
  need_program expect
  run -0 expect -f - <<'END'
spawn $env(LATCRYPT) keygen -o k --passphrase
expect "New passphrase: " { send "hunter2\r" }
expect "again: " { send "hunter2\r" }
expect eof
spawn $env(LATCRYPT) sign -k k.key note.txt
expect "Passphrase for k.key: " { send "hunter2\r" }
expect eof
spawn $env(LATCRYPT) keygen -o typo --passphrase
expect "New passphrase: " { send "hunter2\r" }
expect "again: " { send "hunter3\r" }
expect eof
END
  [[ $output != *hunter* && $output == *"the two passphrases differ"* && ! -e typo.key ]]
  latcrypt verify -p k.pub note.txt
}

@test "keygen --force keeps both old files if the second cannot be replaced" {
  need_program setpriv
  [ "$(id -u)" = 0 ] || skip "it takes root to give a file to another user"
  mkdir -m 1777 sticky
  cp "$LATCRYPT" sticky/latcrypt
  cd sticky
  latcrypt keygen -q -o old
  chown 65534 old.pub
  before=$(cat old.key old.pub)
  run -2 setpriv --reuid 65534 ./latcrypt keygen -f -o old
  same "$(cat old.key old.pub)" "$before"
  holds latcrypt old.key old.pub
}
