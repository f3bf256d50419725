#!/usr/bin/env bats
# batch encrypt and batch decrypt.

load ../helpers

setup() {
  enter_scratch_with_recipients
  mkdir -p tree/sub
  echo one >tree/.hidden
  : >tree/empty
  seq 200000 >tree/sub/long
}

@test "a tree is encrypted beside its files, and decrypted elsewhere" {
  echo old >tree/done.age
  run -0 latcrypt batch encrypt -r carol.pub tree
  same "${lines[*]:0:3}" "tree/.hidden: OK tree/empty: OK tree/sub/long: OK"
  [[ ${lines[3]} == "latcrypt: encrypted 3 files in "*"; passed over 1 named *.age" ]]
  rm tree/done.age
  latcrypt batch decrypt -k carol.key --out-dir out "$PWD/tree/"
  diff -r -x '*.age' tree out/tree
  same "$(find out -type f -printf '%m ')" "600 600 600 "
}

@test "--out-dir keeps paths relative to each operand's parent, and nothing leaves it" {
  latcrypt batch encrypt -r carol.pub --out-dir out/a tree/sub tree/empty
  (cd tree/sub && latcrypt batch encrypt -r ../../carol.pub --out-dir ../../out/b ..)
  cd out
  holds a a/empty.age a/sub a/sub/long.age b b/.hidden.age b/empty.age b/sub b/sub/long.age
}

@test "two inputs with one output are an error, even with --force or in another shard" {
  echo two >.hidden
  run -2 latcrypt batch encrypt -f -r carol.pub --out-dir out tree/.hidden .hidden
  fails_with ".hidden: out/.hidden.age: found two inputs for this output, wanted one"
  run -2 latcrypt batch encrypt -f -r carol.pub --out-dir out --shard 2/2 tree/.hidden .hidden
  same "$(latcrypt decrypt -k carol.key out/.hidden.age)" one
}

@test "an existing output needs --force, and is never an input" {
  latcrypt batch encrypt -r carol.pub tree
  echo newer >tree/empty
  run -2 latcrypt batch decrypt -k carol.key tree/empty.age
  fails_with "tree/empty.age: tree/empty: the file exists already"
  same "$(<tree/empty)" newer
  run -2 latcrypt batch encrypt -r carol.pub tree
  latcrypt batch decrypt -f -k carol.key tree
  [ ! -s tree/empty ]
  cp tree/empty.age carol.key.age
  run -2 latcrypt batch decrypt -f -k carol.key carol.key.age
  fails_with "carol.key.age: carol.key: the output is also an input or a key"
  ln -sf ../note.txt tree/empty
  latcrypt batch decrypt -f -k carol.key tree/empty.age
  same "$(<note.txt)" "pay 10 to carol"
}

@test "a bad file costs only its own line, and leaves nothing" {
  latcrypt batch encrypt -r carol.pub --out-dir in tree
  latcrypt encrypt -r dave.pub -o in/tree/other.age note.txt
  truncate -s -1 in/tree/sub/long.age
  run -1 latcrypt batch decrypt -q --json -k carol.key in
  same "$(jq -r '[.index, .path, .status] | join(" ")' <<<"$output" | xargs)" \
    "2 in/tree/other.age invalid 3 in/tree/sub/long.age invalid"
  run -2 latcrypt batch decrypt -k carol.key note.txt
  fails_with "note.txt: found a name without .age, wanted one to take that from"
  run -2 latcrypt batch decrypt -k carol.key tree
  fails_with "found no files to process, wanted at least one"
  cd in/tree
  holds .hidden .hidden.age empty empty.age other.age sub sub/long.age
}

@test "a walk reads links to files, and fails other special files" {
  ln -s ../note.txt tree/link
  mkfifo tree/pipe
  run -2 latcrypt batch encrypt -r carol.pub tree
  fails_with "tree/pipe: found a pipe, wanted a file"
  latcrypt decrypt -k carol.key tree/link.age | cmp - note.txt
}

@test "shards and lists of paths cover each file once" {
  touch $'tree/new\nline'
  find tree -type f -print0 >list
  for shard in 1 2 3 4 5; do
    latcrypt batch encrypt -a -r carol.pub --files-from list -0 --shard $shard/5
  done
  for shard in 1 2; do latcrypt batch decrypt -k carol.key --out-dir out --shard $shard/2 tree; done
  diff -r -x '*.age' tree out/tree
}

@test "thousands of files, for several KEMs, each get their own keys and come back" {
  mkdir many
  seq 3000 | split -l 1 -a 4 - many/
  truncate -s 40000 many/aa[a-h]?
  latcrypt keygen -a ml-kem-512 -o kem
  latcrypt batch encrypt -q -j 3 -r kem.pub -r carol.pub -r dave.pub --out-dir sealed many
  same "$(LC_ALL=C sed -snE '1,/^--- /{/^(->|---) /p}' sealed/many/* | sort -u | wc -l)" 12000
  for key in kem dave; do
    (ulimit -n 100 && latcrypt batch decrypt -q -j 3 -k $key.key --out-dir $key sealed/many)
    diff -r many $key/many
  done
}

@test "a low limit on open files slows the batch commands, and fails no file" {
  mkdir many
  head -c 12M /dev/urandom | split -b 100K - many/
  for limit in 20 64; do (
    ulimit -n $limit
    latcrypt batch encrypt -q -j 16 -r carol.pub --out-dir $limit many
    latcrypt batch decrypt -q -j 16 -k carol.key --out-dir $limit/back $limit/many
    diff -r many $limit/back/many
    latcrypt batch keygen -q -j 16 -n 40 --out-dir $limit/keys
    latcrypt batch sign -q -j 16 -k $limit/keys/0.key $limit/back
    latcrypt batch verify -q -j 16 -p $limit/keys/0.pub $limit/back
  ); done
}

@test "under one passphrase, each file has a salt of its own" {
  echo "open sesame" >pass
  latcrypt batch encrypt --passphrase-file pass --out-dir sealed tree/empty tree/.hidden
  same "$(grep -rah '^-> scrypt' sealed | sort -u | wc -l)" 2
  latcrypt batch decrypt --passphrase-file pass sealed
  cmp sealed/.hidden tree/.hidden
}

@test "the batch forms take -o with one file" {
  latcrypt batch encrypt -r carol.pub -o - note.txt | latcrypt batch decrypt -k carol.key -o back -
  cmp back note.txt
  run -2 latcrypt batch encrypt -r carol.pub -o out note.txt back
  fails_with "--out goes with one file, found 2"
  run -2 latcrypt batch encrypt -r carol.pub -
  fails_with "standard input has no name to add .age to, so it needs --out"
  run -2 latcrypt encrypt -r carol.pub note.txt back
  fails_with "found 2 files, wanted at most one"
}
