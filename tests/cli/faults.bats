#!/usr/bin/env bats
# Full disks, failing reads and signals: the status is right, and no file is lost or half written.

load ../helpers

setup() {
  enter_scratch_with_keys
  latcrypt keygen -q -a ml-kem-512 -o carol
  mkdir tree
  head -c 4000000 /dev/urandom | split -b 200000 - tree/
}

EIO=5 ENOSPC=28

# with CALL PATH AFTER ERRNO-OR-COMMAND ARGUMENT...: runs latcrypt under tests/tools/faults.cpp.
with() {
  local action=FAULT_RUN
  [[ $4 == *[a-z]* ]] || action=FAULT_ERRNO
  env --default-signal=INT LD_PRELOAD="$BUILD/faults.so" FAULT_CALL="$1" FAULT_PATH="$2" \
    FAULT_AFTER="$3" "$action=$4" "$LATCRYPT" "${@:5}"
}

state() { find . -type f -exec sha256sum {} + | sort; }
good_lines() { grep -c ': OK$' <<<"$output" || :; }

# A command for each kind of output, which exists already.
each_writer() {
  "$@" keygen -f -o bob
  "$@" batch keygen -f -n 3 -o pairs
  "$@" sign -k alice.key note.txt
  "$@" batch sign -k alice.key --manifest list tree
  "$@" encrypt -f -r carol.pub -o aa.age tree/aa
  "$@" decrypt -f -k carol.key -o aa aa.age
  "$@" convert -f --to json -o bob.json bob.key
}

# changes_nothing REASON COMMAND...
changes_nothing() {
  local before
  before=$(state)
  run -2 "${@:2}"
  [[ $output == *"cannot write: $1"* ]]
  same "$(good_lines) $(state)" "0 $before"
}

limited() (ulimit -f 1 && latcrypt "$@")

@test "a full disk or a limit on file size is an error, and every old file stays" {
  each_writer latcrypt
  each_writer changes_nothing "no space left on device" with write "$PWD" 0 $ENOSPC
  each_writer changes_nothing "file too large" limited
}

@test "a disk that fills in mid-batch leaves just the files that were reported good" {
  run -2 with write "$PWD/out" 14 $ENOSPC batch encrypt -j 1 -r carol.pub --out-dir out tree
  ((0 < $(good_lines) && $(good_lines) < 20))
  same "$(find out -type f | wc -l)" "$(good_lines)"
  latcrypt batch decrypt -k carol.key --out-dir back out/tree
  for file in back/tree/*; do cmp "$file" "${file#back/}"; done
}

@test "a closed pipe is an error" {
  latcrypt encrypt -r carol.pub -o aa.age tree/aa
  latcrypt batch sign -k alice.key tree
  exec {pipe}> >(:)
  wait $!
  unheard() { latcrypt "$@" >&"$pipe"; }
  for command in "encrypt -r carol.pub tree/aa" "decrypt -k carol.key aa.age" "batch verify -p alice.pub tree"; do
    read -ra words <<<"$command"
    run -2 unheard "${words[@]}"
    [[ $output == *"standard output: cannot write: broken pipe"* ]]
  done
}

@test "keys and their folder are synced before success, and a failed second half takes the first" {
  before=$(state)
  for fault in "fsync .latcrypt- 0" "fsync .latcrypt- 1" "rename dave. 1"; do
    read -ra words <<<"$fault"
    run -2 with "${words[@]}" $EIO keygen -o dave
    same "$(state)" "$before"
  done
  run -2 with fsync "$PWD" 2 $EIO keygen -o dave
  run -2 with fsync .latcrypt- 0 $EIO batch keygen -n 2 -o pairs
  run -2 with fsync .latcrypt- 0 $EIO batch keygen -n 2 --out-dir keys
  run -2 with fsync .latcrypt- 0 $EIO convert --to json -o bob.json bob.key
}

@test "a file that cannot be read to its end, is cut or vanishes fails alone, and no manifest is made" {
  cp -R tree whole
  spoil() {
    rm -rf tree out && cp -R whole tree
    run -2 with read "$1" 1 "$2" "${@:4}" -j 1 tree
    grep -Eqx "tree/at: FAILED \(.*($3)\)" <<<"$output"
  }
  while IFS=, read -r file action reason; do
    spoil "$file" "$action" "$reason" batch sign -k alice.key
    same "$(good_lines) $(find tree -name '*.sig' | wc -l)" "19 19"
    spoil "$file" "$action" "$reason" batch encrypt -r carol.pub --out-dir out
    same "$(good_lines) $(find out -type f | wc -l)" "19 19"
    spoil "$file" "$action" "$reason" batch sign -k alice.key --manifest list
    [ ! -e list ]
  done <<END
tree/at,$EIO,input/output error
tree/at,truncate -s 70000 tree/at,the file was cut while it was being read
tree/a,rm tree/at,no such file or directory|the file is missing
END
}

@test "a list of paths or a dump that is cut while being read is an error" {
  make_dump -n 50 -f 0 dump
  run -2 with read dump.pem 1 "truncate -s 0 dump/dump.pem" batch certs --ca dump/root.pem dump/dump.pem
  same "$(good_lines)" 0
  printf '%s\n' tree/* >paths
  run -2 with read paths 0 "truncate -s 16 paths" batch sign -k alice.key --files-from paths
  fails_with "paths: the file was cut while it was being read"
}

@test "a signal in mid-batch leaves only whole files, and just SIGKILL a temporary one" {
  latcrypt batch sign -k alice.key --manifest list tree
  cp list old
  for signal in INT TERM KILL; do
    stop="kill -$signal \$PPID; sleep 0.5"
    rm -rf out back
    run -$((128 + $(kill -l $signal))) with write /out/ 14 "$stop" batch encrypt -j 1 -r carol.pub --out-dir out tree
    latcrypt batch decrypt -k carol.key --out-dir back out/tree
    for file in back/tree/*; do cmp "$file" "${file#back/}"; done
    [ ! -e back/tree/at ]
    run -$((128 + $(kill -l $signal))) with read tree/at 1 "$stop" batch sign -k bob.key --manifest list tree
    cmp list old
    [ $signal = KILL ] || same "$(find . -name '.latcrypt-*')" ""
  done
  latcrypt batch sign -k bob.key --manifest out/list out
  run -1 grep latcrypt-.*tmp out/list
}

@test "no core can be dumped" {
  (ulimit -c hard && with read alice.key 0 "cat /proc/\$PPID/limits >limits" sign -k alice.key note.txt)
  grep -q '^Max core file size  *0  *0 ' limits
}

@test "a broken libcrypto is an error only for the commands that use it" {
  library=$(grep -aom 1 'libcrypto\.so\.[0-9][0-9]*' "$LATCRYPT") || missing "libcrypto is linked statically"
  mkdir broken
  echo "not a library" >"broken/${library%%$'\n'*}"
  broken() { LD_LIBRARY_PATH=$PWD/broken "$LATCRYPT" "$@"; }
  broken sign -k alice.key note.txt
  broken verify -p alice.pub note.txt
  before=$(state)
  run -2 broken encrypt -r carol.pub -o note.age note.txt
  [[ $output == "latcrypt: error: cannot load libcrypto: $PWD/broken/"* ]]
  same "$(state)" "$before"
}
