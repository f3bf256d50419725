#!/usr/bin/env bats
# batch sign and batch verify, with a manifest.

load ../helpers

setup() {
  enter_scratch_with_keys
  mkdir -p t/d
  for name in a b d/c; do echo $name >t/$name; done
  ln -s a t/link
  sign t
}

sign() { latcrypt batch sign -q -k alice.key --manifest t/M "$@"; }
verify() { latcrypt batch verify -p alice.pub --manifest t/M "$@"; }

le64() { printf '%016x' "$1" | fold -w2 | tac | tr -d '\n'; }
text() { printf %s "$1" | hex; }
counted() { echo "$(le64 $((${#1} / 2)))$1"; }
sha512() { unhex "$1" | sha512sum | cut -d' ' -f1; }

@test "a manifest lists files and links, and leaves itself out" {
  sign t t/a
  run -0 verify --strict
  same "${lines[*]:0:4}" "a: OK b: OK d/c: OK link: OK"
  same "$(sed -n 5p t/M)" '{"path":"link","link":"a"}'
  same "$(latcrypt inspect --json t/M | jq -c '[.type, .entries, .links]')" '["manifest",4,1]'
}

@test "the closing line signs the message that latcrypt(5) describes" {
  leaves=
  for name in a b d/c; do
    signature=$(jq -r --arg p $name 'select(.path == $p).signature' t/M | base64 -d | hex)
    leaves+=$(sha512 "$(text f)$(counted "$(text $name)")$signature")
  done
  leaves+=$(sha512 "$(text l)$(counted "$(text link)")$(text a)")
  message=$(text latcrypt-manifest)00$(le64 1)$(counted "$(text ml-dsa-65)")
  message+=$(counted "$(head -1 t/M | jq -r .key)")$(le64 0)$(le64 4)$(sha512 "$leaves")
  unhex "$message" >closing
  tail -1 t/M | jq -r .signature | base64 -d >closing.sig
  latcrypt verify -p alice.pub closing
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

@test "a changed, missing or relinked file fails its own line" {
  echo changed >t/a
  rm t/b
  mv t/d elsewhere && ln -s ../elsewhere t/d
  ln -sf b t/link
  run -1 verify -q
  same "${lines[0]}" "a: FAILED (the signature does not match)"
  same "${lines[1]}" "b: FAILED (the file is missing)"
  [[ ${lines[2]} == "d/c: FAILED ("* ]]
  same "${lines[3]}" 'link: FAILED (found a link to "b", wanted "a")'
}

@test "no entry of an altered manifest is reported good" {
  cp t/M good
  cp t/a t/e
  edits=('2d' '2d; s/"entries":4/"entries":3/' '2p; s/"entries":4/"entries":5/' '2{h;d}; 3G'
    's/"path":"a"/"path":"e"/' 's/"path":"a"/"path":"..\/note.txt"/' 's/"link":"a"/"link":"b"/'
    '6d' '6p' '1d' '1s/}/,"prehash":"sha256"}/' '2s/}/,"size":2}/' '2s/}/,"path":"a"}/' '3s/.\{9\}$//')
  for edit in "${edits[@]}"; do
    sed "$edit" good >t/M
    run -1 verify
    [[ $output != *": OK"* && $output == *"latcrypt: error: t/M: "* ]]
    run -1 verify --shard 2/2
  done
}

@test "spelling does not matter" {
  jq -cS . t/M | sed 's/^/  /; s/":/": /g; s/$/\r/' | iconv -t UTF-16 >respelled
  latcrypt batch verify -p alice.pub --manifest - --root t <respelled
}

@test "--strict finds new files, and a path selects entries" {
  touch t/new t/d/new
  verify
  run -1 verify -q --strict
  prints "d/new: FAILED (not in the manifest)" "new: FAILED (not in the manifest)"
  verify --strict --shard 2/2
  same "$(verify t/d t/b)" $'b: OK\nd/c: OK'
  run -1 verify -q t/new
  prints "new: FAILED (not in the manifest)"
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
  limited() (ulimit -f 8 && sign t)
  run -2 limited
  fails_with "t/M: cannot write: file too large"
  mkfifo t/pipe
  run -2 sign t
  says "latcrypt: error: t/M: no manifest was written, because 1 of 5 inputs failed"
  cmp old t/M
  same "$(LC_ALL=C ls -A t)" $'M\na\nb\nd\nlink\npipe'
}

@test "the bytes do not depend on the threads" {
  seq 3000 | split -l 1 -a 4 -d - t/d/
  sign --deterministic -j 1 t
  cp t/M one
  sign --deterministic -j 9 t
  cmp one t/M
  same "$(verify -j 9 --strict --json | jq .index)" "$(seq 0 3003)"
}

@test "paths longer than PATH_MAX are signed, and still not followed through links" {
  part=$(printf 'x%.0s' {1..250})
  (cd t && for _ in {1..20}; do mkdir "$part" && cd "$part" || exit; done && echo deep >leaf)
  sign t
  same "$(verify --strict | grep -c ': OK$')" 5
  mv "t/$part" moved && ln -s ../moved "t/$part"
  run -1 verify -q
  [[ $output == *"/leaf: FAILED (the file is missing)" ]]
}

@test "verdicts and lists that outgrow memory come back whole" {
  folder=t/$(printf 'x%.0s' {1..250})
  folder=$folder/${folder#t/}/${folder#t/}/${folder#t/}
  mkdir -p "$folder"
  seq 5000 | split -l 1 -a 4 -d - "$folder/"
  find "$folder" -type f | LC_ALL=C sort >list
  sign --files-from list
  verify --json | jq -r '"t/" + .path' | cmp - list
}

@test "a manifest that goes to the disk early has the same bytes, or is not written at all" {
  seq 7000 | split -l 1 -a 4 -d - t/d/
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
