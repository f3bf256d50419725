#!/usr/bin/env bats
# The age test kit of C2SP/CCTV.

load ../tests/helpers

# field NAME: its values in the vector last unpacked.
field() { sed -n "s/^$1: //p" fields; }

# unpack VECTOR: into the files `fields` and `file`.
unpack() {
  sed '/^$/q' "$1" >fields
  tail -c +$(($(stat -c %s fields) + 1)) "$1" >file
  if [ "$(field compressed)" = zlib ]; then
    # gzip inflates the same stream behind a header of its own, and then objects to the checksum.
    { unhex 1f8b0800000000000000 && tail -c +3 file && unhex 00000000; } >file.gz
    gzip -dc file.gz >file 2>/dev/null || [ -s file ]
  fi
}

# outcome OPTION...: what decrypting `file` comes to, in the words of the kit, with the exit status.
outcome() {
  local status=0
  latcrypt decrypt "$@" file >released 2>error || status=$?
  case $(head -n 1 error) in
    "") echo "success $status" ;;
    *": no match: "*) echo "no match $status" ;;
    *": bad MAC: "*) echo "HMAC failure $status" ;;
    *": bad header: "* | *" passes the limit of 22") echo "header failure $status" ;;
    *": bad payload: "*) echo "payload failure $status" ;;
    *": bad armor: "*) echo "armor failure $status" ;;
    *) cat error ;;
  esac
}

@test "each of the 143 files behaves as it states" {
  need_vectors
  count=0
  for vector in "$LATCRYPT_VECTORS"/age/*; do
    name=${vector##*/}
    unpack "$vector"
    options=()
    field identity >identities
    field passphrase >passphrases
    [ ! -s identities ] || options+=(-k identities)
    [ ! -s passphrases ] || options+=(--passphrase-file passphrases)
    case $name:$(field expect) in
      *:success) status=0 ;;
      scrypt_work_factor_23:*) status=2 ;; # a limit
      *) status=1 ;;
    esac
    for threads in 1 4; do
      same "$name: $(outcome -j $threads "${options[@]}")" "$name: $(field expect) $status"
      if [ -n "$(field payload)" ]; then
        same "$name: $(sha256sum <released)" "$name: $(field payload)  -"
      else
        same "$name: $(stat -c %s released)" "$name: 0"
      fi
    done
    count=$((count + 1))
  done
  same "$count" 143
}

@test "in one batch, exactly the good files that are for keys come out" {
  need_vectors
  mkdir in
  for vector in "$LATCRYPT_VECTORS"/age/{hybrid,x25519,stream,armor}*; do
    unpack "$vector"
    [ -n "$(field identity)" ] && [ "$(field expect)" != "no match" ] || continue
    field identity >>identities
    mv file "in/${vector##*/}.age"
    [ "$(field expect)" != success ] || echo "$(field payload)  out/in/${vector##*/}" >>sums
  done
  sort -u -o identities identities
  run -1 latcrypt batch decrypt -k identities --out-dir out in
  sha256sum --quiet -c sums
  same "$(find out -type f | wc -l)" "$(wc -l <sums)"
}
