#!/usr/bin/env bats
# Starting the service, and the commands that reach it.

load ../helpers

setup() {
  enter_scratch_with_keys
  mkdir -p keys tree/deep
  cp alice.key keys && cp bob.pub keys
  seq 300 | split -l 1 - tree/
  for size in 0 65535 65536 65537 400000; do head -c $size /dev/urandom >tree/deep/$size; done
}

teardown() { [ -z "${service:-}" ] || stop; }

serve() {
  "$LATCRYPT" serve -q --socket s --keys keys "$@" 3>&- &
  service=$!
  until latcrypt batch jobs --via s <<<'{"op":"stats"}' &>/dev/null; do kill -0 "$service" && sleep 0.02; done
}

stop() {
  local old=$service
  service=
  kill "$old" && wait "$old"
}

# same_files OPTION...: with the service and without.
same_files() {
  rm -rf here there && cp -a tree here && cp -a tree there
  (cd here && latcrypt batch sign -q --deterministic -k ../alice.key "$@" .)
  (cd there && latcrypt batch sign -q --deterministic --via ../s -k alice "$@" .)
  diff -r here there
}

@test "the files are the same as without the service" {
  serve --allow-digests
  same_files
  same_files --format json --context release --prehash sha3-256
  same_files --format raw
  same_files --manifest MANIFEST
  latcrypt batch verify -q --via s -k alice --manifest there/MANIFEST
  run -1 latcrypt batch verify -q --via s -k bob --manifest there/MANIFEST
  cp bob.key keys
  latcrypt batch sign -q --via s -k bob --manifest there/MANIFEST --add-signature
  latcrypt batch verify -q -p alice.pub -p bob.pub --threshold 2 --manifest there/MANIFEST
}

@test "a batch does with the one connection that it gets" {
  serve --max-clients 1
  until latcrypt batch sign -q --via s -k alice -j 6 tree 2>errors; do
    [ ! -e tree/aa.sig ]
    grep -q "too many clients" errors # the one before it is still closing
  done
  latcrypt batch verify -q -p alice.pub tree
}

@test "CMS through the service verifies" {
  need_openssl
  openssl req -new -x509 -key alice.key -subj /CN=alice -out alice.crt
  serve
  latcrypt sign --via s -k alice --format cms --certificate alice.crt tree/deep/400000
  openssl cms -verify -binary -inform DER -in tree/deep/400000.sig -content tree/deep/400000 -CAfile alice.crt -out /dev/null
  latcrypt verify --via s -k alice tree/deep/400000
}

@test "each family signs and verifies through it, and a changed file fails" {
  serve
  for name in falcon-512 mldsa44-ed25519-sha512 glp-512-p23 ml-dsa-87; do
    latcrypt keygen -q -f --allow-research -a $name -o keys/k
    latcrypt batch sign -q -f --via s -k k tree/deep
    latcrypt batch verify -q -p keys/k.pub tree/deep
    latcrypt batch verify -q --via s -k bob -k k tree/deep
    latcrypt verify -q --via s -p keys/k.pub tree/deep/0
    flip tree/deep/400000 300000
    run -1 latcrypt verify --via s -k k tree/deep/400000
  done
  same "$(latcrypt batch jobs -q --via s <<<'{"op":"stats"}' | jq -c '[.operations.sign, .operations.verify, .invalid]')" "[20,28,4]"
}

@test "a stream of any size takes constant memory on both sides" {
  serve
  local size=$((200 << 20))
  [ -z "${ASAN_OPTIONS:-}" ] || size=$((2 << 20)) # whose own memory hides ours
  head -c $size /dev/zero | ({ [ -n "${ASAN_OPTIONS:-}" ] || ulimit -d $((128 << 10)); } && latcrypt sign --via s -k alice -j 2 -o zeros.sig -)
  head -c $size /dev/zero | latcrypt verify -p alice.pub -s zeros.sig -
  [ -n "${ASAN_OPTIONS:-}" ] || (($(awk '/^VmHWM/ { print $2 }' "/proc/$service/status") < 64 << 10))
}

@test "a refusal writes nothing, and says why" {
  run -2 latcrypt sign --via s -k alice note.txt
  fails_with "s: cannot reach the service: no such file or directory"
  serve
  run -2 latcrypt batch sign --via s -k alice --manifest MANIFEST tree
  prints "latcrypt: error: the service does not sign manifests" "latcrypt: hint: start it with --allow-digests"
  run -2 latcrypt sign --via s -k carol note.txt
  [[ $output == *'s: the service says: secret key "carol": '* ]]
  run -2 latcrypt sign --via s -k bob note.txt
  run -2 latcrypt sign --via s -k ../alice note.txt
  run -2 latcrypt sign --via s -k "$(cat alice.key)" note.txt
  [[ $output != *"$(sed -n 2p alice.key)"* ]]
  run -2 latcrypt sign --via s -k alice --device gpu note.txt
  run -2 latcrypt verify -k alice note.txt
  [[ ! -e MANIFEST && ! -e note.txt.sig ]]
}

@test "a relayed stream has the replies and the status of its own" {
  serve
  {
    jq -nc 'range(700) | {op: "sign", key: "alice", id: ., message: (tostring | @base64), deterministic: true}'
    printf '\r\n\xef\xbb\xbf\xef\xbb\xbf\n{"op":"frob"}\r\n'
    head -c $((17 << 20)) /dev/zero
    printf '\n{"op":"public_key","key":"bob"}'
  } >stream
  run -2 --separate-stderr latcrypt batch jobs --keys keys stream
  local own=$output
  run -2 --separate-stderr latcrypt batch jobs --via s stream
  same "$(md5sum <<<"$output") ${#lines[@]}" "$(md5sum <<<"$own") 704"
  (umask 022 && latcrypt batch jobs --via s <<<'{"op":"keygen","algorithm":"ml-kem-512"}' >made)
  same "$(stat -c %a made)" 600
  run -2 latcrypt batch jobs <<<'{"op":"stats"}'
}

@test "a service that goes away is an error" {
  serve
  mkfifo input
  latcrypt sign --via s -k alice -o cut.sig input 2>errors 3>&- &
  local client=$! status=0
  {
    head -c 300000 /dev/zero
    stop
    head -c 1000 /dev/zero || : # the client may have noticed already
  } >input
  wait $client || status=$?
  same "$status $(<errors)" "2 latcrypt: error: s: the service ended the connection before it had answered"
  [ ! -e cut.sig ]
}

@test "a live socket is never taken over, a dead one is, and no other file" {
  serve
  run -2 latcrypt serve --socket s
  fails_with "s: a service listens there already"
  latcrypt sign -q --via s -k alice note.txt
  kill -KILL "$service" && { wait "$service" || :; }
  [ -S s ]
  serve
  latcrypt verify -q --via s -k alice note.txt
  run -2 latcrypt serve --socket note.txt
  fails_with "note.txt: found a file, wanted a socket or nothing"
  rm s && echo other >s
  stop
  same "$(<s)" other
}
