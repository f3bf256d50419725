#!/usr/bin/env bats
# batch certs --one-pass: the lines and the exit status of a usual run, with no temporary file.

load ../helpers
load ../pki

# dump.pem makes several pieces in every form.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  make_dump -n 250 -f 10 .
  latcrypt batch certs -q --issuers-out issuers.pem dump.pem
  awk '/^-----BEGIN/ { next } /^-----END/ { print ""; next } { printf "%s", $0 }' dump.pem >lines
}

setup() {
  enter_scratch
  cp "$BATS_FILE_TMPDIR"/{dump.pem,root.pem,issuers.pem,lines} .
}

judge() { latcrypt batch certs --json --ca root.pem --untrusted issuers.pem "$@"; }

# agrees_on STATUS FILE [OPTION...]: as a file and as a pipe. $spool is TMPDIR, by default missing.
agrees_on() {
  local usual=0 once=0 way
  for way in "$2" -; do
    # shellcheck disable=SC2002  # a redirection would be no pipe
    cat "$2" | judge "${@:3}" "$way" >usual.out 2>/dev/null || usual=$?
    # shellcheck disable=SC2002
    cat "$2" | TMPDIR=$PWD/${spool:-absent} judge --one-pass "${@:3}" "$way" >once.out 2>/dev/null || once=$?
    same "$2 as $way: $usual $once" "$2 as $way: $1 $1" || return
    [ -s once.out ] && cmp usual.out once.out || return
  done
}

@test "each form gives the lines of a usual run" {
  agrees_on 1 dump.pem
  same "$(jq -r .status once.out)" "$(<"$BATS_FILE_TMPDIR/expected.txt")"
  agrees_on 1 dump.pem -j 1
  agrees_on 1 dump.pem -j 7 --shard 2/3
  agrees_on 1 lines
  base64 -d lines >dump.der
  agrees_on 1 dump.der
  { echo name,raw && sed 's/^/x,/' lines; } >dump.csv
  agrees_on 1 dump.csv --field raw
  iconv -t UTF-16 dump.pem >wide.pem
  agrees_on 1 wide.pem
}

@test "each packing does too, and only a zip file inside a stream needs room" {
  gzip -1k dump.pem
  zstd -q dump.pem.gz
  tar c root.pem dump.pem.gz lines | gzip -1 >all.tgz
  xz -k root.pem
  bzip2 -k root.pem
  for file in dump.pem.gz dump.pem.gz.zst all.tgz; do
    agrees_on 1 $file
  done
  agrees_on 0 root.pem.xz
  agrees_on 0 root.pem.bz2
  cp root.pem holes && truncate -s 1M holes && cat root.pem >>holes
  tar cSf sparse.tar holes
  spool=. agrees_on 0 sparse.tar
  zip -1q all.zip root.pem dump.pem.gz
  spool=. agrees_on 1 all.zip
  TMPDIR=$PWD/absent run -1 judge --one-pass all.zip
  TMPDIR=$PWD/absent run -2 judge --one-pass <(cat all.zip)
}

@test "a cut, damaged or empty stream is an error, and what came before it is judged" {
  gzip -1k dump.pem
  zstd -q dump.pem
  tar cf all.tar root.pem issuers.pem
  gzip -k all.tar
  for whole in dump.pem.gz dump.pem.zst all.tar all.tar.gz; do
    head -c -3 $whole >"cut-$whole"
    agrees_on 2 "cut-$whole"
  done
  head -c 40000 all.tar >short.tar
  agrees_on 2 short.tar
  flip all.tar.gz $(($(wc -c <all.tar.gz) - 6))
  agrees_on 2 all.tar.gz
  run -2 judge --one-pass all.tar.gz
  fails_with "all.tar.gz: found gzip data that is damaged, wanted a complete stream"
  run -2 judge --one-pass root.pem <(xz <root.pem && cat root.pem)
  for size in 2 12 40; do
    run -2 judge --one-pass root.pem <(head -c $size dump.pem.gz | zstd)
  done
  run -2 judge --one-pass root.pem <(gzip </dev/null)
  run -2 judge --one-pass root.pem - </dev/null
  run -2 judge --one-pass --field absent <(echo '{"raw":"x"}')
}

@test "a long stream takes little memory, and expansion stops at its limit" {
  head -n 1 lines >leaf
  run -0 capped batch certs -q --one-pass --ca root.pem --untrusted issuers.pem <(
    cat leaf && yes "#$(printf %0999d 0)" | head -c 200M
  )
  { cat leaf && yes "#$(printf %0999d 0)" | head -c 150M; } >member
  tar c member | zstd -q >fits.zst
  run -0 capped batch certs -q --one-pass --ca root.pem --untrusted issuers.pem fits.zst
  cat member member | zstd -q >large.zst
  run -2 capped batch certs --one-pass --ca root.pem large.zst
  [[ $output == *"unpacks past the limit of 256 MiB and 250 times its size"* ]]
}

@test "the dump supplies no issuers, but may be searched for them in one pass" {
  same "$(verdicts --one-pass --ca root.pem dump.pem | cut -d ' ' -f 1)" unknown-issuer
  gzip -1k dump.pem
  TMPDIR=$PWD/absent latcrypt batch certs --one-pass --issuers-out found.pem dump.pem.gz
  cmp found.pem issuers.pem
  run -2 judge --one-pass --issuers-out more.pem dump.pem
}
