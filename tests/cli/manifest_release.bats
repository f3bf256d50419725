#!/usr/bin/env bats
# Times, comments and several signers; checksum lists; and manifests of version 1.

load ../helpers
load manifest

fingerprint() { latcrypt inspect --json "$1.pub" | jq -r .key; }
sums() { latcrypt batch verify -p alice.pub --sums t/SUMS "$@"; }
sign_sums() { latcrypt sign -q -k alice.key t/SUMS; }

@test "verifying shows the comment, the time and the signers, and can refuse an old manifest" {
  SOURCE_DATE_EPOCH=1700000000 sign --comment $'1.0\na: OK' t
  run -0 verify --not-before 2023-11-14T22:13:20Z
  says 'latcrypt: comment: 1.0\na: OK'
  says "latcrypt: time: 2023-11-14T22:13:20Z"
  says "latcrypt: signer: $(fingerprint alice) (ml-dsa-65)"
  same "$(verify -q 2>&1)" ""
  run -1 verify --not-before 1700000001
  prints "latcrypt: error: t/M: found a manifest of 2023-11-14T22:13:20Z, wanted none before 2023-11-14T22:13:21Z"
  sign t
  verify --not-before "$(($(date +%s) - 600))"
  sign --deterministic t
  run -1 verify --not-before 0
  for bad in soon -1 999999999999; do SOURCE_DATE_EPOCH=$bad run -2 sign t; done
}

@test "a threshold counts distinct keys of those given" {
  latcrypt keygen -q -a falcon-512 -o carol
  run -1 verify -p bob.pub --threshold 2
  fails_with "t/M: found the signatures of 1 key of those given, wanted 2"
  run -2 verify -p alice.pub --threshold 2
  cosign alice && cosign carol && cosign carol
  same "$(grep -c '"signature"' t/M)" 2
  run -1 verify -p bob.pub --threshold 2
  cosign bob --prehash sha512
  run -0 verify -p bob.pub -p carol.pub --threshold 3
  same "$(grep -c '^latcrypt: signer: ' <<<"$output")" 3
  latcrypt batch verify -p carol.pub --manifest t/M
  run -2 sign t
  fails_with "t/M: the manifest has another key's signature too, which a new one would lack"
}

@test "a damaged signature costs the manifest only if the threshold needs it" {
  cosign bob
  cp t/M good
  for edit in d p 's/"signature":"..../"signature":"AAAA/' 's/"signature":"/&!/' 's/ml-dsa-65/ml-dsa-99/'; do
    sed "/$(fingerprint bob)/$edit" good >t/M
    verify
    run -0 verify -p bob.pub
    same "$(grep -c '^latcrypt: signer: ' <<<"$output")" 1
    run -1 verify -p bob.pub --threshold 2
    [[ $output != *": OK"* ]]
  done
  { head -n -2 good && tail -n 2 good | tac; } >t/M
  run -1 verify -p bob.pub --threshold 2
}

@test "a co-signer signs only a tree that is as the manifest says" {
  cp t/M good
  refused() {
    cp t/M before
    run "-$1" cosign bob
    [[ $output != *": OK"* ]]
    cmp before t/M
  }
  touch t/new && refused 1 && rm t/new
  chmod +x t/a && refused 1 && chmod -x t/a
  ln -s ../note.txt t/out && sign --keep-links t
  sed -i 1s/keep/inside/ t/M && refused 2 && rm t/out
  run -2 cosign bob --comment mine
  run -2 cosign bob t
  rm t/M
  latcrypt batch sign -k bob.key --manifest - --root t --add-signature <good >both
  latcrypt batch verify -p alice.pub -p bob.pub --threshold 2 --root t --manifest both
}

@test "sha256sum and sha512sum read the list of a manifest" {
  for name in $'new\nline' 'back\slash' ' space' '*star' - $'\xff'; do echo x >"t/$name"; done
  run -2 latcrypt convert --to sums t/M
  fails_with "t/M: found a manifest of kt256, wanted sha256 or sha512"
  for hash in sha256 sha512; do
    sign --hash $hash t
    run -0 latcrypt convert --to sums -f -o list t/M
    prints "latcrypt: warning: t/M: a checksum list has no links or empty folders: left out 1"
    same "$(cd t && ${hash}sum --strict -c ../list | grep -ac ': OK$')" 9
  done
  run latcrypt convert --to sums <(head -n 3 t/M)
  [[ $status != 0 && $output != *"  "* ]]
}

@test "a signed list is checked in GNU's, BSD's and OpenSSL's forms, however it was saved" {
  rm t/M
  for name in $'new\nline' 'back\slash' 'a (1) = b' ' space'; do echo x >"t/$name"; done
  list() { (cd t && find . ! -type d ! -name 'SUMS*' -exec "$@" {} +); }
  for maker in sha256sum "sha256sum -b" "sha512sum --tag"; do
    read -ra words <<<"$maker"
    list "${words[@]}" >t/SUMS && sign_sums
    same "$(sums --strict | grep -c ': OK$')" 8
  done
  (cd t && echo '# made here' && openssl dgst -sha256 a && openssl dgst -sha512 -r b && echo) |
    sed 's/$/\r/' | iconv -t UTF-16 >t/SUMS && sign_sums
  same "$(sums)" $'a: OK\nb: OK'
  run -1 sums --strict
  rm t/b
  run -1 sums
  sums --ignore-missing
  echo changed >t/a
  run -1 sums -q --ignore-missing
  prints "a: FAILED (the file was changed)"
}

@test "no file of a list counts before its signature, and none outside the root" {
  (cd t && sha256sum a) >t/SUMS
  run -1 sums
  fails_with "t/SUMS.sig: the signature is missing"
  sign_sums
  latcrypt batch verify -p alice.pub --sums - -s t/SUMS.sig --root t <t/SUMS
  (cd t && sha256sum b) >>t/SUMS
  run -1 sums
  prints "latcrypt: error: t/SUMS: the signature does not match"
  ln -s .. t/up && ln -s "$PWD/note.txt" t/absolute
  (cd t && sha256sum ../note.txt "$PWD/a" up/note.txt absolute) >t/SUMS && sign_sums
  run -1 sums
  same "$(grep -c ': FAILED (found a.* \(roundabout\|leaves the root\)' <<<"$output")" 4
  for last in "1 rubbish" "2 $(cd t && md5sum b)" "2 $(cd t && b2sum --tag b)"; do
    (cd t && sha256sum a && echo "${last#* }") >t/SUMS && sign_sums
    run "-${last%% *}" sums
    [[ $output == "latcrypt: error: t/SUMS: line 2: "* ]]
  done
  : >t/SUMS && sign_sums
  run -2 sums
}

version_1() {
  local frozen=$PROJECT/testvectors/frozen/1
  rm -r t && mkdir t
  cp "$frozen/manifest" t/M && cp "$frozen/message" t && cp t/message t/$'\xff' && ln -s message t/link
  cp -f "$frozen/keys/falcon-512.pub" alice.pub && cp -f "$frozen/keys/falcon-512.key" alice.key
}

@test "version 1 verifies as it did, and signing again replaces it" {
  version_1
  touch t/new && chmod +x t/message
  verify
  run -1 verify -q --strict
  prints "new: FAILED (not in the manifest)"
  run -1 verify --not-before 0
  run -1 verify -p bob.pub --threshold 2
  run -2 cosign bob
  same "$(latcrypt inspect --json t/M | jq -c '[.version, .entries, .links]')" '[1,3,1]'
  rm t/$'\xff'
  verify --ignore-missing
  echo changed >>t/message && ln -sf new t/link
  run -1 verify -q
  prints 'link: FAILED (found a link to "new", wanted "message")' \
    "message: FAILED (the signature does not match)" '\xff: FAILED (the file is missing)'
  run -2 sign t/new
  sign t
  same "$(head -1 t/M | jq .version)" 2
}

@test "no entry of an altered manifest of version 1 is reported good" {
  version_1
  cp t/M good && cp t/message t/e
  for edit in 2d '2d; s/"entries":3/"entries":2/' '2p; s/"entries":3/"entries":4/' '2{h;d}; 3G' 5d 5p 1d \
    's/"path":"message"/"path":"e"/' 's/"path":"message"/"path":"..\/note.txt"/' 's/"link":"message"/"link":"e"/' \
    '3s/}/,"size":2}/' '3s/}/,"path":"e"}/' '3s/.\{9\}$//'; do
    sed "$edit" good >t/M
    run -1 verify
    [[ $output != *": OK"* && $output == *"latcrypt: error: t/M: "* ]]
    run -1 verify --shard 2/2
  done
}
