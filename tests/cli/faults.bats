#!/usr/bin/env bats
# Full disks, failing reads and signals: the status is right, and no file is lost or half written.

load ../helpers

setup() {
  enter_scratch_with_keys
  latcrypt keygen -q -a ml-kem-512 -o carol
  mkdir tree
  head -c 4000000 /dev/urandom | split -b 200000 - tree/
}

EIO=5 EAGAIN=11 ENOSPC=28

# with CALL PATH AFTER ERRNO-OR-COMMAND ARGUMENT...: runs latcrypt under tests/tools/faults.cpp.
# If `named` is set, every file needs a name.
with() {
  local action=FAULT_RUN
  [[ $4 == *[a-z]* ]] || action=FAULT_ERRNO
  env --default-signal LD_PRELOAD="$BUILD/faults.so" FAULT_CALL="$1" FAULT_PATH="$2" \
    FAULT_NAMED="${named:-}" FAULT_AFTER="$3" "$action=$4" "$LATCRYPT" "${@:5}"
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

# The system calls a file without a name "#INODE".
@test "keys and their folder are synced before success, and a failed second half takes the first" {
  before=$(state)
  for draft in "/#" .latcrypt-; do
    named=${draft#/#}
    for fault in "fsync $draft 0" "fsync $draft 1" "rename dave. 1"; do
      read -ra words <<<"$fault"
      run -2 with "${words[@]}" $EIO keygen -o dave
      same "$(state)" "$before"
    done
    run -2 with fsync "$draft" 0 $EIO batch keygen -n 2 -o pairs
    run -2 with fsync "$draft" 0 $EIO batch keygen -n 2 --out-dir keys
    run -2 with fsync "$draft" 0 $EIO convert --to json -o bob.json bob.key
  done
  run -2 with fsync "$PWD" 2 $EIO keygen -o dave
}

@test "ciphertext and plaintext are synced before they get their names, and their folders before success" {
  latcrypt batch encrypt -q -r carol.pub --out-dir sealed tree
  before=$(state)
  for command in "encrypt -r carol.pub -o one tree/aa" "decrypt -k carol.key -o one sealed/tree/aa.age" \
    "batch encrypt -r carol.pub tree" "batch encrypt -f -r carol.pub --out-dir sealed tree" \
    "batch decrypt -k carol.key --out-dir back sealed/tree"; do
    read -ra words <<<"$command"
    run -2 with fsync "/#" 0 $EIO "${words[@]}"
    same "$(good_lines) $(state)" "0 $before"
  done
  run -2 with fsync "$PWD" 1 $EIO encrypt -r carol.pub -o one tree/aa
  run -2 with fsync "$PWD" 1 $EIO decrypt -k carol.key -o two one
  redirected() { with "$@" >three; }
  run -2 redirected fsync three 0 $EIO decrypt -k carol.key one
  # The file, then each of the three folders on its path.
  for passing in 1 2 3; do
    mkdir "out$passing"
    run -2 with fsync "/out$passing" $passing $EIO batch encrypt -r carol.pub --out-dir "out$passing" \
      --files-from - <<<sealed/tree/aa.age
    same "$(good_lines)" 0
  done
  run -2 with fsync /out3 0 $EIO batch encrypt --update -r carol.pub --out-dir out3 --files-from - <<<sealed/tree/aa.age
  [[ $output == *"cannot write: input/output error"* ]]
}

@test "a file that cannot be read to its end, is cut or vanishes fails alone, and no manifest is made" {
  cp -R tree whole
  spoil() {
    rm -rf tree out && cp -R whole tree
    run -2 with read "$1" "${after:-1}" "$2" "${@:4}" -j 1 tree
    grep -Eqx "tree/at: FAILED \(.*($3)\)" <<<"$output"
  }
  while IFS=, read -r file action reason; do
    spoil "$file" "$action" "$reason" batch sign -k alice.key
    same "$(good_lines) $(find tree -name '*.sig' | wc -l)" "19 19"
    spoil "$file" "$action" "$reason" batch encrypt -r carol.pub --out-dir out
    same "$(good_lines) $(find out -type f | wc -l)" "19 19"
    after=0 spoil "$file" "$action" "$reason" batch sign -k alice.key --manifest list
    [ ! -e list ]
  done <<END
tree/at,$EIO,input/output error
tree/at,truncate -s 70000 tree/at,the file was cut while it was being read
tree/at,printf new | dd of=tree/at conv=notrunc status=none,the file was changed while it was being read
tree/at,echo more >>tree/at,the file was changed while it was being read
tree/at,touch -r tree/at time; printf new 1<>tree/at; touch -r time tree/at,the file was changed while it was being read
tree/a,rm tree/at,no such file or directory|the file is missing
END
}

@test "so does a large file, whichever of its parts is being read" {
  for hash in kt256 sha512; do
    while IFS=, read -r action reason; do
      head -c 9M /dev/zero >tree/large
      run -2 with read tree/large 9 "$action" batch sign -j 3 -k alice.key --hash $hash --manifest list tree
      grep -Eqx "tree/large: FAILED \(.*($reason)\)" <<<"$output"
      [ ! -e list ]
    done <<END
$EIO,input/output error
truncate -s 5M tree/large,the file was cut while it was being read
printf new 1<>tree/large,the file was changed while it was being read
END
  done
}

@test "a list of paths or a dump that is cut while being read is an error" {
  make_dump -n 50 -f 0 dump
  run -2 with read dump.pem 1 "truncate -s 0 dump/dump.pem" batch certs --ca dump/root.pem dump/dump.pem
  same "$(good_lines)" 0
  printf '%s\n' tree/* >paths
  run -2 with read paths 0 "truncate -s 16 paths" batch sign -k alice.key --files-from paths
  fails_with "paths: the file was cut while it was being read"
}

@test "a single file that is rewritten while it is read is neither signed, encrypted nor verified" {
  latcrypt sign -k alice.key -o good.sig tree/aa
  rewrite="dd if=tree/aa of=tree/aa bs=1 count=1 conv=notrunc status=none"
  for command in "sign -k alice.key -o out" "encrypt -r carol.pub -o out" "verify -p alice.pub -s good.sig"; do
    read -ra words <<<"$command"
    run -2 with read tree/aa 1 "$rewrite" "${words[@]}" tree/aa
    fails_with "tree/aa: the file was changed while it was being read"
    [ ! -e out ]
  done
}

@test "a signal in mid-batch leaves only whole files, and SIGKILL no others" {
  latcrypt batch sign -k alice.key --manifest list tree
  cp list old
  latcrypt batch encrypt -q -r carol.pub --out-dir sealed tree
  for signal in INT TERM KILL; do
    stop="kill -$signal \$PPID; sleep 0.5"
    rm -rf back
    (ulimit -n 16 &&
      run -$((128 + $(kill -l $signal))) with write /back/ 14 "$stop" batch decrypt -j 1 -k carol.key --out-dir back sealed/tree)
    for file in back/tree/*; do cmp "$file" "${file#back/}"; done
    [ ! -e back/tree/at ]
    run -$((128 + $(kill -l $signal))) with read tree/at 0 "$stop" batch sign -k alice.key --manifest list tree
    cmp list old
    same "$(find . -name '.latcrypt-*')" ""
  done
}

@test "where every file needs a name, each signal that can be caught removes the temporary one" {
  latcrypt encrypt -r carol.pub -o aa.age tree/aa
  mkdir out
  named=1
  for signal in HUP INT QUIT ABRT BUS SEGV USR1 USR2 ALRM TERM XCPU PWR RTMIN RTMAX KILL; do
    number=$(kill -l $signal)
    run -$((128 + number)) with write /out/.latcrypt- 1 "kill -$number \$PPID; sleep 0.1" \
      decrypt -k carol.key -o out/aa aa.age
    [ $signal = KILL ] || same "$(ls -A out)" ""
  done
  same "$(stat -c %a out/.latcrypt-*.tmp)" 600
}

@test "a manifest that is written in its tree under a temporary name does not list that" {
  named=1 with none "" 0 0 batch sign -q -k alice.key --manifest tree/list tree
  latcrypt batch verify -q -p alice.pub --manifest tree/list --strict
}

@test "a limit on threads costs one warning, and no work" {
  make_dump -n 500 -f 0 dump
  printf '{"op":"keygen","algorithm":"ml-dsa-44"}\n%.0s' {1..3000} >requests
  head -c 40M /dev/zero >large
  for allowed in 0 1; do
    for command in "batch sign -k alice.key tree" "batch verify -p alice.pub tree" \
      "encrypt -f -r carol.pub -o large.age large" "batch certs --signatures-only dump/dump.pem dump/root.pem" \
      "batch jobs requests"; do
      read -ra words <<<"$command"
      with thread "" $allowed $EAGAIN "${words[@]}" -q -j 4 >out 2>messages
      same "$(grep -c 'warning: .*thread' messages) $(wc -l <messages)" "1 1"
    done
    same "$(grep -c '"status":"ok"' out)" 3000
    latcrypt decrypt -k carol.key large.age | cmp - large
  done
}

@test "no core can be dumped" {
  (ulimit -c hard && with read alice.key 0 "cat /proc/\$PPID/limits >limits" sign -k alice.key note.txt)
  grep -q '^Max core file size  *0  *0 ' limits
}
