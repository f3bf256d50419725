#!/usr/bin/env bats
# How a tree may differ from its manifest, and what goes into one.

load ../helpers
load manifest

@test "changed, missing, added and mode are different reasons, and are counted" {
  mkdir t/e t/f && touch t/g t/h t/i
  sign t
  echo changed >t/a
  rm -r t/b t/e t/i
  mv t/d elsewhere && ln -s ../elsewhere t/d
  ln -sf b t/link
  chmod u+x t/g && chmod g+s t/h
  mkdir t/i t/new && touch t/f/new
  run -1 --separate-stderr verify -q
  prints "a: FAILED (the file was changed)" "b: FAILED (the file is missing)" \
    "d/c: FAILED (found a symbolic link on its path, wanted none)" "e/: FAILED (the file is missing)" \
    "g: FAILED (wrong mode: found executable; wanted not executable)" \
    "h: FAILED (wrong mode: found not executable, set-group-ID; wanted not executable)" \
    "i: FAILED (found a folder, wanted a file)" 'link: FAILED (found a link to "b", wanted "a")' \
    "d: FAILED (the file was added)" "f/new: FAILED (the file was added)" \
    "i/: FAILED (the file was added)" "new/: FAILED (the file was added)"
  run -1 verify
  [[ $output == *"; 4 changed, 2 missing, 4 added, 2 mode" ]]
  same "$(verify --json | jq -r '.difference // "-"' | xargs)" \
    "changed missing changed missing - mode mode changed changed added added added added"
}

@test "other mode bits, and those of folders, do not count" {
  chmod go= t/a && chmod go+x t/b && chmod g+s t/d
  verify
  chmod u+s t/a
  run -1 verify
  verify --ignore-modes
}

@test "a file added to a whole folder fails, and elsewhere only under --strict" {
  sign -f t/a t/d
  verify
  touch t/d/new
  run -1 verify -q
  prints "d/new: FAILED (the file was added)"
  verify --allow-extra
  verify t/a
  run -1 verify t/d
  run -1 verify -q --strict
  prints "b: FAILED (the file was added)" "d/new: FAILED (the file was added)" "link: FAILED (the file was added)"
  run -1 verify --shard 1/2
  verify --strict --shard 2/2
  run -2 verify --strict --allow-extra
}

@test "a path selects entries, and the additions under it" {
  touch t/new
  same "$(verify t/d t/b)" $'b: OK\nd/c: OK'
  run -1 verify -q t/new
  prints "new: FAILED (not in the manifest)"
  mkdir t/d/e && touch t/d/e/new
  run -1 verify -q t/d t/d/e/new
  prints "d/e/new: FAILED (not in the manifest)"
}

@test "--ignore-missing checks the files that are there, and needs one" {
  mkdir t/e && sign t
  rm -r t/a t/d
  run -0 verify --ignore-missing
  [[ $output == *"passed over 2 missing" && $output != *"a: OK"* ]]
  for shard in 1 2 3; do verify --ignore-missing --shard $shard/3; done
  echo changed >t/b
  run -1 verify --ignore-missing
  rm t/b
  for shard in 1/1 2/3; do
    run -1 verify --ignore-missing --shard $shard
    fails_with "t/M: every file that it lists is missing"
  done
}

@test "patterns match names at any depth, or paths from the root, and hold when verifying" {
  mkdir -p t/.git t/d/.git t/build t/d/build t/d/cache
  touch t/{.git/x,d/.git/x,build/x,d/build/x,d/cache/x,cache,x.o,d/y.o}
  run -0 latcrypt batch sign -k alice.key --manifest t/M --exclude .git --exclude /build --exclude cache/ \
    --exclude '*.o' --exclude t/b t
  [[ $output == *"passed over 6 excluded" ]]
  says 'latcrypt: warning: --exclude "t/b" matches nothing; a pattern with a slash starts at the root'
  same "$(listed)" " a b cache d/build/x d/c link"
  mkdir t/new && touch t/new/z.o t/.git/y
  run -0 verify --strict
  says "latcrypt: excludes: *.o"
  run -1 verify t/x.o
  sign -f --exclude '*.o' --exclude .git t/a t/x.o t/.git/x
  same "$(listed)" a
  for pattern in '**/x' '' ../x $'\xff'; do run -2 sign --exclude "$pattern" t; done
  run -2 sign --exclude '*' t
}

@test "a link must lead to what is signed, at every step" {
  mkdir t/skipped && touch t/skipped/x && ln -s ../a t/skipped/back
  for target in ../note.txt "$PWD/t/a" ../t/a d/../.. skipped/x skipped skipped/back skipped/../a; do
    ln -sfn "$target" t/d.link
    run -2 sign --exclude skipped t
    [[ $output == "d.link: FAILED (found a link to "*"--follow-links"* ]]
    sign --exclude skipped --keep-links t
    verify
  done
  for target in a link d d/../b . M gone d.link; do
    ln -sfn "$target" t/d.link
    sign --exclude skipped t
    verify
  done
  run -2 sign -f t/link t/b
  sign -f t/link t/a
}

@test "--follow-links signs what links point to, folders too" {
  mkdir blobs && echo one >blobs/1
  ln -s ../blobs/1 t/model && ln -s ../blobs t/all
  sign --follow-links t
  same "$(listed)" " a all/1 b d/c link model"
  same "$(verify t/all/1 t/model)" $'all/1: OK\nmodel: OK'
  cp -RL t copy
  latcrypt batch verify -p alice.pub --manifest copy/M
  echo two >blobs/1 && touch blobs/2
  run -1 verify -q
  prints "all/1: FAILED (the file was changed)" "model: FAILED (the file was changed)" "all/2: FAILED (the file was added)"
  ln -s .. t/d/up && ln -s gone t/dangling
  run -2 sign --follow-links t
  says "d/up/: FAILED (found a link to a folder above it, wanted no loop)"
  says "dangling: FAILED (found a symbolic link to nothing, wanted a file)"
}

@test "a name may go between NFD and NFC, unless both are there" {
  nfd=$'e\xcc\x81' nfc=$'\xc3\xa9'
  mkdir "t/$nfd" && echo x >"t/$nfd/$nfc"
  sign -f t/a "t/$nfd"
  mv "t/$nfd" "t/$nfc" && mv "t/$nfc/$nfc" "t/$nfc/$nfd"
  verify
  verify "t/$nfc"
  for shard in 1 2; do verify --shard $shard/2; done
  echo x >"t/$nfc/$nfc"
  run -1 verify -q
  prints "$nfc/$nfd: FAILED (the file was added)"
  sign t
  rm "t/$nfc/$nfd"
  run -1 verify -q
  prints "$nfc/$nfd: FAILED (the file is missing)"
}

@test "files that are still there do not drop out of a manifest unforced" {
  cp t/M old
  run -2 sign t/a t/link
  fails_with 't/M: 2 files that it lists would drop out, such as "b"'
  cmp old t/M
  sign --exclude c t
  rm -r t/b
  sign t/a t/link
  sign -f t/a
}

@test "an empty tree is no success" {
  mkdir -p none/empty
  run -2 latcrypt batch sign -k alice.key --manifest list none
  [ ! -e list ]
}

@test "a large folder beside many small ones gives the same on any number of threads" {
  latcrypt keygen -q -o wide
  mkdir -p wide/{1..100}/deep
  seq 20000 | split -l 1 -a 5 -d - wide/1/
  for threads in 1 16; do
    SOURCE_DATE_EPOCH=1 latcrypt batch sign -q -j $threads -k wide.key --manifest "list$threads" wide
  done
  cmp <(sed '$d' list1) <(sed '$d' list16)
  touch wide/{7,93}/deep/added
  run -1 latcrypt batch verify -q -j 16 -p wide.pub --manifest list1
  same "$(cut -d : -f 1 <<<"$output" | paste -sd ' ')" "wide/7/deep/added wide/93/deep/added"
}
