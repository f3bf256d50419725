#!/usr/bin/env bats
# What an output may take the place of, and what a walk may overlook.

load ../helpers

setup() { enter_scratch_with_keys; }

# keeps FILE ARGUMENT...: the command refuses to replace the file.
keeps() {
  cp "$1" before
  run -2 latcrypt "${@:2}"
  [[ $output == *"$1: the file exists already"* ]]
  cmp before "$1"
}

@test "signing replaces only a signature by the same key" {
  for format in pem json raw; do
    latcrypt sign -f -k bob.key --format $format note.txt
    keeps note.txt.sig sign -k alice.key note.txt
    keeps note.txt.sig batch sign -k alice.key --format raw note.txt
    keeps note.txt.sig sign -k alice.key -o note.txt.sig note.txt
    latcrypt sign -k bob.key note.txt
    run -1 cmp -s before note.txt.sig
    latcrypt verify -p bob.pub note.txt
  done
  echo "signed off by the auditors" >>note.txt.sig
  keeps note.txt.sig sign -k bob.key note.txt
  printf -- '-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n' >note.txt.sig
  keeps note.txt.sig sign -k bob.key note.txt
  printf '\x89\x02\x33\x04\x00' >note.txt.sig
  keeps note.txt.sig sign -k bob.key note.txt
}

@test "a file that has changed is signed again, unless its signature is raw and so names no key" {
  latcrypt sign -k alice.key note.txt
  echo more >>note.txt
  latcrypt sign -k alice.key --format raw --context c note.txt
  latcrypt sign -k alice.key --format raw --context c note.txt
  echo more >>note.txt
  keeps note.txt.sig sign -k alice.key --format raw --context c note.txt
}

@test "a manifest replaces only a manifest by the same key, and convert only a signature by it" {
  for _ in 1 2; do latcrypt batch sign -q -k alice.key --manifest list note.txt; done
  keeps list batch sign -k bob.key --manifest list note.txt
  keeps list sign -k alice.key -o list note.txt
  for key in alice bob; do latcrypt sign -k $key.key -o $key.sig note.txt; done
  keeps alice.sig batch sign -k alice.key --manifest alice.sig note.txt
  keeps bob.sig convert --to json -o bob.sig alice.sig
  for _ in 1 2; do latcrypt convert --to json -o alice.json alice.sig; done
}

@test "an output through a dangling link lands where the link points" {
  mkdir safe links
  ln -s ../safe/new.key links/new.key
  ln -s links/new.key new.key
  latcrypt keygen -q -o new
  [[ -L new.key && -L links/new.key ]]
  same "$(stat -c %a safe/new.key)" 600
  ln -s nowhere/key lost.key
  ln -s loop.key loop.key
  ln -s both one.key
  ln -s ./both one.pub
  for name in lost loop one; do
    run -2 latcrypt keygen -f -o $name
    [[ -L $name.key && ! -e $name.pub ]]
  done
}

@test "a name like a temporary file's hides nothing from a check" {
  planted=.latcrypt-0123456789abcdef.tmp
  mkdir tree
  cp note.txt tree
  latcrypt batch sign -q -k alice.key --manifest tree/list tree
  touch tree/$planted
  run -1 latcrypt batch verify -p alice.pub --manifest tree/list --strict
  says "$planted: FAILED (the file was added)"
  latcrypt batch sign -q -k alice.key --manifest tree/list tree
  latcrypt batch verify -q -p alice.pub --manifest tree/list --strict
  run -0 latcrypt batch sign -k alice.key tree
  [[ ${lines[-1]} == *"; passed over 1 named .latcrypt-*.tmp" ]]
  run -1 latcrypt batch verify -p alice.pub tree
  says "tree/$planted: FAILED (tree/$planted.sig: the signature is missing)"
}
