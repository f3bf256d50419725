#!/usr/bin/env bats
# What a manifest holds, and that no change to it goes unnoticed.

load ../helpers
load manifest

le64() { printf '%016x' "$1" | fold -w2 | tac | tr -d '\n'; }
text() { printf %s "$1" | hex; }
counted() { echo "$(le64 $((${#1} / 2)))$1"; }
field() { counted "$(text "$1")"; }

@test "a manifest lists files, links and folders in byte order, and leaves itself out" {
  mkdir t/empty && touch t/d.txt t/d0
  sign t/d0 t/d t t/a
  same "$(listed)" " a b d.txt d/c d0 empty/ link"
  run -0 --separate-stderr verify --strict
  prints "a: OK" "b: OK" "d.txt: OK" "d/c: OK" "d0: OK" "empty/: OK" "link: OK"
  same "$(latcrypt inspect --json t/M | jq -c '[.type, .version, .entries, .links]')" '["manifest",2,7,1]'
  sign -f t/d0 t/d t/d.txt
  same "$(listed)" "d.txt d/ d/c d0"
}

@test "a signer signs the message that latcrypt(5) describes" {
  chmod 6744 t/a && mkdir t/e
  SOURCE_DATE_EPOCH=86400 sign --hash sha256 --comment note --exclude '*.o' t
  file() { echo "$(text f)$2$(field "$1")$(counted "$(sha256sum <"t/$1" | cut -c -64)")"; }
  body=$(field inside)$(field 1970-01-02T00:00:00Z)$(field note)$(le64 1)$(field '*.o')
  body+=$(text w)00$(field '')$(field '')$(file a 07)$(file b 00)$(file d/c 00)
  body+=$(text e)00$(field e/)$(field '')$(text l)00$(field link)$(field a)
  message=$(text latcrypt-manifest)00$(le64 2)$(field ml-dsa-65)$(counted "$(tail -1 t/M | jq -r .key)")
  message+=$(field '')$(field sha256)$(counted "$(unhex "$body" | sha256sum | cut -c -64)")
  unhex "$message" >closing
  tail -1 t/M | jq -r .signature | base64 -d >closing.sig
  latcrypt verify -p alice.pub closing
}

@test "a file's digest is that of RFC 9861 or of SHA-2, whatever its size and the threads" {
  unhex "$(printf %02x {0..250})" >pattern
  for _ in {1..17}; do cat pattern pattern >twice && mv twice pattern; done
  for size in 0 8191 8192 83521 1419857 24137569; do head -c $size pattern >t/d/$size; done
  digest() { jq -r --arg path "d/$1" 'select(.path == $path).digest' t/M | base64 -d | hex; }
  for threads in 1 5; do
    sign -j $threads t
    for pair in 0:b23d2e9cea9f4904 8191:3081434d93a4108d 8192:c6ee8e2ad3200c01 83521:b06275d284cd1cf2 \
      1419857:9473831d76a4c7bf 24137569:0652b740d78c5e1f; do
      same "$(digest "${pair%:*}" | cut -c -16)" "${pair#*:}"
    done
    for hash in sha256 sha512; do
      sign -j $threads --hash $hash t
      for size in 0 83521 24137569; do same "$(digest $size)  -" "$(${hash}sum <t/d/$size)"; done
    done
  done
}

@test "a change in any part of a large file is found" {
  for size in $((1 << 20)) $(((1 << 20) + 1)) $(((2 << 20) + 8192)) $(((2 << 20) + 8193)) 7000000; do
    head -c $size /dev/zero >t/large
    sign t
    for offset in 0 8192 $((size / 2)) $((size - 1)); do
      flip t/large $offset
      run -1 verify -q -j 3
      prints "large: FAILED (the file was changed)"
      flip t/large $offset
    done
    verify -q -j 1
  done
}

@test "odd names survive" {
  for name in 'two words' $'new\nline' -dash $'\xff\xfe' 'quote"\back' é; do echo x >"t/$name"; done
  ln -s $'\xff\xfe' t/odd-link
  sign t
  run -0 verify --strict
  for shown in 'two words' 'new\nline' -dash '\xff\xfe' 'quote"\\back' é odd-link; do
    says "$shown: OK"
  done
  run -0 verify --json
  says '{"index":10,"path_base64":"//4=","status":"ok"}'
}

@test "no entry of an altered manifest is reported good" {
  mkdir t/e && chmod +x t/b
  SOURCE_DATE_EPOCH=1 sign --comment one --exclude '*.o' t
  cp t/M good
  cp t/a t/a2
  edits=('s/"path":"a"/"path":"a2"/' 's/"path":"a"/"path":"..\/note.txt"/' 's/"link":"a"/"link":"b"/'
    's/,"mode":"x"//' 's/"empty"/"whole"/' '1s/one/two/' '1s/:01Z/:02Z/' '1s/\*.o/*/' '1s/inside/follow/'
    '1s/kt256/sha512/' '1s/}/,"more":1}/' '3s/}/,"size":2}/' '3s/}/,"path":"a"}/' '3s/.\{9\}$//'
    '3{p;s/"a"/"a2"/}' '8s/"signature"/"prehash":"sha256",&/')
  for line in {1..8}; do edits+=("${line}d" "${line}p"); done
  for line in {1..7}; do edits+=("$line{h;d}; $((line + 1))G"); done
  for edit in "${edits[@]}"; do
    sed "$edit" good >t/M
    run -1 verify --allow-extra --ignore-missing --ignore-modes --shard $((${#edit} % 2 + 1))/2
    [[ $output != *": OK"* && $output == *"latcrypt: error: t/M: "* ]]
  done
}

@test "spelling does not matter" {
  jq -cS . t/M | sed 's/^/  /; s/":/": /g; s/$/\r/' | iconv -t UTF-16 >respelled
  rm t/M
  latcrypt batch verify -p alice.pub --manifest - --root t <respelled
}

@test "the context covers the closing line too" {
  sign --context nightly --prehash sha256 t
  verify --context nightly
  run -1 verify
  fails_with "t/M: the closing signature does not match"
}

@test "if any input fails, the old manifest stays" {
  cp t/M old
  run -2 sign t note.txt
  says "note.txt: FAILED (found a path outside the root, wanted one under t)"
  run -2 sign t/M
  says "M: FAILED (the output is also an input or a key)"
  limited() (ulimit -f 2 && sign t)
  run -2 limited
  fails_with "t/M: cannot write: file too large"
  mkfifo t/pipe
  run -2 sign t
  says "latcrypt: error: t/M: no manifest was written, because 1 of 5 inputs failed"
  cmp old t/M
  same "$(LC_ALL=C ls -A t)" $'M\na\nb\nd\nlink\npipe'
}

@test "the bytes depend on neither the threads nor the clock" {
  seq 9000 | split -l 1 -a 4 -d - t/d/
  sign --deterministic -j 1 t
  cp t/M one
  sign --deterministic -j 9 t
  cmp one t/M
  same "$(head -1 t/M | jq .time)" null
  same "$(verify -j 9 --strict --json | jq .index)" "$(seq 0 9003)"
}

@test "paths longer than PATH_MAX are signed, and still not followed through links" {
  part=$(printf 'x%.0s' {1..250})
  (cd t && for _ in {1..20}; do mkdir "$part" && cd "$part" || exit; done && echo deep >leaf)
  sign t
  same "$(verify --strict | grep -c ': OK$')" 5
  mv "t/$part" moved && ln -s ../moved "t/$part"
  run -1 verify -q
  [[ ${lines[0]} == *"/leaf: FAILED (the file is missing)" ]]
}

@test "entries and lists that outgrow memory come back whole" {
  folder=t$(printf "/$(printf 'x%.0s' {1..250})%.0s" {1..15})
  mkdir -p "$folder"
  seq 36000 | (cd "$folder" && split -l 1 -a 5 -d)
  find "$folder" -type f | LC_ALL=C sort >list
  sign -f --files-from list
  verify | sed 's/^/t\//; s/: OK$//' | cmp - list
}

@test "a manifest that goes to the disk early has the same bytes, or is not written at all" {
  folder=t$(printf "/$(printf 'x%.0s' {1..250})%.0s" {1..15})
  mkdir -p "$folder"
  seq 8000 | (cd "$folder" && split -l 1 -a 4 -d)
  rm t/M
  long() { latcrypt batch sign -q --deterministic -k alice.key t --manifest "$1"; }
  long - >piped
  size=$(wc -c <piped)
  ((size > 28 << 20))
  long M
  cmp M piped
  up_to() (ulimit -f "$1" && long M)
  # After the first write-back has begun, and in the last line.
  for kib in 20000 $(((size - 1) >> 10)); do
    run -2 up_to "$kib"
    [[ $output == *"cannot write: file too large"* ]]
    cmp M piped
  done
  same "$(find . -name '.latcrypt-*')" ""
}

@test "a line past the limit is an error" {
  { head -1 t/M && head -c 17M /dev/zero | tr '\0' x; } >long
  run -2 latcrypt batch verify -p alice.pub --manifest long
  fails_with "long: line 2 passes the limit of 16 MiB"
}
