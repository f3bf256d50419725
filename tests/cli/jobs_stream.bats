#!/usr/bin/env bats
# batch jobs: as a coprocess, and on long streams.

load ../helpers

setup() { enter_scratch_with_keys; }

# Starts the command between two pipes, which stay open as descriptors 7 and 8.
serve() {
  mkfifo requests replies
  timeout 60 "$LATCRYPT" batch jobs -q --keys . "$@" <requests >replies 2>errors 3>&- &
  server=$!
  exec 7>requests 8<replies
}

receive() { IFS= read -r -t 20 reply <&8; }

ask() {
  echo "$1" >&7
  receive
}

ends_with() {
  local found=0
  wait "$server" || found=$?
  same "$found" "$1"
}

# peak_below MIB: of the last command timed into peak.kb.
peak_below() { (($(tail -1 peak.kb) < $1 * 1024)) || same "$(tail -1 peak.kb) KiB" "under $1 MiB"; }

@test "the coprocess of the manual page runs" {
  sed -n '/^\.Sh EXAMPLES/,/^\.Ed/{/^\.Bd/,/^\.Ed/{/^\./!{s/\\e/\\/g;p}}}' "$PROJECT/man/latcrypt-batch-jobs.1" >example
  mkdir bin
  ln -s "$LATCRYPT" bin/latcrypt
  PATH=$PWD/bin:$PATH run -0 timeout 60 bash -euo pipefail example
  prints '{"index":1,"id":2,"status":"ok"}'
}

@test "a lone request is answered while the next is unfinished, on any number of threads" {
  for threads in 1 2 128; do
    serve -j "$threads"
    ask '{}'
    [[ $reply == '{"index":0,"status":"error",'* ]]
    printf '%s\n%s' '{"id":1,"op":"sign","key":"alice","message":""}' '{"id":2,"op":"si' >&7
    receive
    [[ $reply == '{"index":1,"id":1,"status":"ok","signature":"'* ]]
    ask 'gn","key":"alice","message":""}'
    [[ $reply == '{"index":2,"id":2,"status":"ok","signature":"'* ]]
    exec 7>&-
    ends_with 2
    rm requests replies
  done
}

@test "the next request sees a replaced or removed key file" {
  request="{\"op\":\"sign\",\"key\":\"current\",\"message\":\"$(base64 -w 0 note.txt)\"}"
  serve
  for owner in alice bob alice; do
    cp "$owner.key" current.key
    ask "$request"
    jq -r .signature <<<"$reply" | base64 -d >note.txt.sig
    latcrypt verify -p "$owner.pub" note.txt
  done
  rm current.key
  ask "$request"
  same "$(jq -r .reason <<<"$reply")" 'secret key "current": cannot open: no such file or directory'
  exec 7>&-
  ends_with 2
}

@test "a closed output ends the run while the input stays open" {
  serve
  ask '{"op":"sign","key":"alice","message":""}'
  exec 8<&-
  ends_with 2
  same "$(<errors)" "latcrypt: error: standard output: cannot write: broken pipe"
}

@test "a failed write ends the run while the input stays open" {
  mkfifo requests
  timeout 60 "$LATCRYPT" batch jobs <requests >/dev/full 2>errors 3>&- &
  server=$!
  exec 7>requests
  echo '{"op":"keygen","algorithm":"ml-dsa-44"}' >&7
  ends_with 2
  same "$(head -1 errors)" "latcrypt: error: standard output: cannot write: no space left on device"
}

@test "a client that has its replies may close both pipes in either order" {
  serve
  ask '{"op":"sign","key":"alice","message":""}'
  exec 8<&- 7>&-
  ends_with 0
}

@test "a line of 16 MiB is served, and a longer one costs only its own reply" {
  need_program time
  # line SIZE: a request of that many bytes.
  line() { printf '{"op":"sign","key":"alice","message":""%*s}\n' $(($1 - 40)) ''; }
  {
    line $((16 << 20))
    line $(((16 << 20) + 1))
    head -c 300M /dev/zero
    echo
    line 40
  } | { command time -f %M -o peak.kb "$LATCRYPT" batch jobs -q --keys . >replies || same $? 2; }
  limit="error the line passes the limit of 16 MiB"
  same "$(jq -r '"\(.status) \(.reason // "-")"' replies)" "$(printf '%s\n' "ok -" "$limit" "$limit" "ok -")"
  peak_below 200
}

@test "100,000 mixed jobs come back in order, from more input than the memory used" {
  need_program time
  signature=$(latcrypt sign -k alice.key --format raw -o - note.txt | base64 -w 0)
  awk -v message="$(base64 -w 0 note.txt)" -v signature="$signature" 'BEGIN {
    for (i = 0; i < 100000; ++i) {
      printf "{\"id\":%d,", i
      if (i % 50 == 0) print "\"op\":\"keygen\",\"algorithm\":\"ml-dsa-87\"}"
      else if (i % 50 == 1) print "\"op\":\"sign\",\"key\":\"bob\",\"message\":\"\"}"
      else if (i % 50 == 2) print "\"op\":\"frob\"}"
      else printf "\"op\":\"verify\",\"key\":\"%s\",\"message\":\"%s\",\"signature\":\"%s\"}\n",
        i % 50 == 3 ? "bob" : "alice", message, signature
    }
  }' | { command time -f %M -o peak.kb "$LATCRYPT" batch jobs -q --keys . --device cpu -j 16 >replies || same $? 2; }
  same "$(jq -n 'reduce inputs as $reply (0; if $reply.index == . and $reply.id == . and
    $reply.status == (["ok", "ok", "error", "invalid"][. % 50] // "ok") then . + 1 else . end)' replies)" 100000
  peak_below 320
}
