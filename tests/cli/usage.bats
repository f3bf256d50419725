#!/usr/bin/env bats
# Options, help and the list of algorithms.

load ../helpers

setup() { enter_scratch_with_keys; }

@test "every command has help and a manual page that names each of its options" {
  while read -r name; do
    read -ra words <<<"$name"
    run -0 latcrypt "${words[@]}" --help
    while read -r option; do
      grep -qF -- "Fl ${option#-}" "$PROJECT/man/latcrypt-${name// /-}.1" || same "$name" "$option"
    done < <(grep -oP '^  (-., |    )\K--[a-z-]+' <<<"$output")
  done < <(latcrypt --help | grep -oP '^  \K(batch \w+|[a-z]+)(?=  )')
}

@test "the manual pages are clean" {
  need_program mandoc
  # Whether a page that they refer to is installed depends on the system.
  same "$(mandoc -Tlint "$PROJECT"/man/* 2>&1 | grep -v -e 'referenced manual not found' -e mandoc.db)" ""
}

@test "algorithms gives the sizes of FIPS 204" {
  run -0 latcrypt algorithms --json
  says '{"name":"ml-dsa-65","kind":"signature","status":"standard","public_key_size":1952,"secret_key_size":32,"expanded_key_size":4032,"signature_size":3309}'
}

@test "bad usage is an error, and nothing typed is ignored" {
  run -2 latcrypt
  fails_with "no command was given"
  run -2 latcrypt batch frob
  fails_with 'unknown command "batch frob"'
  run -2 latcrypt sign -k alice.key --colour note.txt
  fails_with 'unknown option "--colour"'
  run -2 latcrypt sign -k alice.key -k bob.key note.txt
  fails_with "--key takes one value, found 2"
  run -2 latcrypt sign note.txt -k
  fails_with "--key needs a value"
  run -2 latcrypt keygen -o carol extra
  fails_with 'found 1 operand, wanted none'
  run -2 latcrypt sign -k alice.key -o x.sig note.txt bob.pub
  fails_with "--out goes with one file, found 2"
  run -2 latcrypt batch sign -k alice.key --shard 3/2 .
  fails_with '--shard: found "3/2", wanted I/N with I from 1 to N'
  LATCRYPT_DEVICE=tpu run -2 latcrypt sign -k alice.key note.txt
  fails_with 'LATCRYPT_DEVICE: found "tpu", wanted auto, cpu or gpu'
  holds alice.key alice.pub bob.key bob.pub note.txt
}

@test "operands may look like commands, lists or options" {
  touch verify '[a,b]' ./-x
  run -0 latcrypt sign verify --context= '[a,b]' -k alice.key -- -x
  same "${lines[*]:0:3}" "verify: OK [a,b]: OK -x: OK"
}

@test "--device gpu never falls back" {
  CUDA_VISIBLE_DEVICES='' run -2 latcrypt sign -k alice.key --device gpu note.txt
  [ ! -e note.txt.sig ]
}

@test "every cause that the library can give has words" {
  causes=$(grep -rhoP 'constexpr Cause \K\w+' "$PROJECT/workflows" | sort -u)
  [[ $causes == *bad_signature* ]]
  same "$(comm -23 - <(grep -hoP 'cause::\K\w+' "$PROJECT"/cli/support/words*.cpp | sort -u) <<<"$causes")" ""
}
