#!/usr/bin/env bats
# The commands that share work among threads, for scripts/sanitize to run under ThreadSanitizer.

load ../helpers

# It needs addresses that some kernels would randomize away.
latcrypt() { TSAN_OPTIONS=halt_on_error=1 setarch -R "$LATCRYPT" "$@" --device cpu -j 5; }

setup() {
  enter_scratch
  mkdir tree
  seq 1500 | split -l 1 -a 3 - tree/
  head -c 3000000 /dev/urandom >tree/large
}

@test "signing and verifying" {
  latcrypt batch keygen -n 100 --out-dir keys
  latcrypt batch sign -q -k keys/0.key --manifest list tree
  latcrypt batch verify -q -p keys/0.pub --manifest list
  latcrypt batch sign -q -k keys/1.key tree
  echo >>tree/aaa
  run -1 latcrypt batch verify -q -p keys/0.pub -p keys/1.pub tree
}

@test "a long manifest, with each hash" {
  latcrypt keygen -o key
  seq 20000 | split -l 1 -a 5 -d - tree/é
  mkdir -p tree/{1..40}/empty
  head -c 9000000 /dev/urandom >tree/larger
  for hash in kt256 sha256; do
    latcrypt batch sign -q -k key.key --hash $hash --exclude '*.o' --manifest list tree
    latcrypt batch sign -q -k key.key --manifest list --add-signature
  done
  touch tree/added
  run -1 latcrypt batch verify -q -p key.pub --manifest list
}

@test "encrypting and decrypting" {
  latcrypt keygen -a ml-kem-512 -o key
  latcrypt batch encrypt -q -r key.pub --out-dir sealed tree
  latcrypt batch decrypt -q -k key.key --out-dir opened sealed/tree
  diff -r tree opened/tree
  latcrypt encrypt -r key.pub -o large.age tree/large
  latcrypt decrypt -k key.key -o large large.age
  cmp large tree/large
}

@test "certificates" {
  make_dump -n 2000 dump
  run -1 latcrypt batch certs -q --ca dump/root.pem dump/dump.pem
  run -1 latcrypt batch certs -q --signatures-only dump/dump.pem
  run -1 latcrypt batch certs -q --one-pass --ca dump/root.pem <(cat dump/dump.pem)
}

@test "jobs and products" {
  latcrypt keygen -a ml-kem-512 -o key
  jq -nc 'range(6000) | {op: "encapsulate", key: "key"}, {op: "keygen", algorithm: "ml-kem-512"}' >stream
  latcrypt batch jobs --keys . stream >replies
  same "$(grep -c '"ok"' replies)" 12000
  jq -nc 'range(40000) | {a: [1, 2], b: [., 4]}' >lines
  latcrypt polymul --ring cyclic -n 2 --modulus 17 lines >products
}

@test "the service" {
  TSAN_OPTIONS=halt_on_error=1 setarch -R python3 -B "$PROJECT/tests/service/clients_test.py" \
    Sharing BadClients.test_those_that_vanish_leave_nothing_behind
}

@test "its clients" {
  latcrypt keygen -o key
  TSAN_OPTIONS=halt_on_error=1 setarch -R "$LATCRYPT" serve -q --socket s --keys . -j 5 3>&- &
  until [ -S s ]; do kill -0 $! && sleep 0.05; done
  TSAN_OPTIONS=halt_on_error=1 run setarch -R "$LATCRYPT" batch sign -q --via s -k key -j 12 tree
  kill $! && wait $!
  same "$status $output" "0 "
}
