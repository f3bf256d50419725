#!/usr/bin/env bats
# latcrypt and age open each other's files and use each other's keys.

load ../tests/helpers

setup() {
  need_age
  enter_scratch
  seq 300000 >message
}

# agree KEY PUB: each opens what the other wrote, binary and armored, around every boundary.
agree() {
  for size in 0 1 65535 65536 65537 131072 589824 851968 1900000; do
    head -c $size message >plain
    for armor in "" -a; do
      latcrypt encrypt -j 3 -R "$2" ${armor:+"$armor"} plain >ours
      age -d -i "$1" ours | cmp - plain
      age -R "$2" ${armor:+"$armor"} plain >theirs
      latcrypt decrypt -j 3 -k "$1" theirs | cmp - plain
      same "$(stat -c %s ours)" "$(stat -c %s theirs)"
    done
  done
}

# typing PASSPHRASE COMMAND...: answers each of its questions on a terminal.
typing() {
  expect -f - "$@" <<'END'
set timeout 60
spawn {*}[lrange $argv 1 end]
expect {
  -re {assphrase[^\n]*: $} { sleep 0.2; send "[lindex $argv 0]\r"; exp_continue }
  eof { exit [lindex [wait] 3] }
  timeout { exit 99 }
}
END
}

@test "with our hybrid keys" {
  latcrypt keygen -a mlkem768x25519 --format age -o k
  age_keygen -y k.key | cmp - k.pub
  agree k.key k.pub
}

@test "with age's hybrid keys, which convert to PEM and back" {
  age_keygen -pq -o k.key
  age_keygen -y -o k.pub k.key
  agree k.key k.pub
  latcrypt convert --to pem k.key | latcrypt convert --to age - | cmp - <(tail -n +2 k.key)
  latcrypt convert --to json k.pub | latcrypt convert --to age - | cmp - k.pub
}

@test "with age's classic keys, several to a file" {
  { age_keygen && age_keygen; } >k.key
  age_keygen -y -o k.pub k.key
  latcrypt convert --to age --public k.key | cmp - k.pub
  agree k.key k.pub
}

@test "age passes over our stanzas, before or after its own" {
  latcrypt keygen -a mlkem768x25519 --format age -o hybrid
  latcrypt keygen -a ml-kem-1024 -o other
  latcrypt encrypt -r other.pub -r "$(<hybrid.pub)" -r other.pub message | age -d -i hybrid.key | cmp - message
  latcrypt encrypt -r other.pub -o message.age message
  run -1 age -d -i hybrid.key message.age
  [[ $output == *"no identity matched any of the recipients"* ]]
}

@test "age opens every file of a batch, and a batch opens age's" {
  age_keygen -pq -o k.key
  mkdir ours theirs
  for i in $(seq 40); do head -c $((i * i * 50)) message >"ours/$i"; done
  latcrypt batch encrypt -r "$(age_keygen -y k.key)" ours
  for i in $(seq 40); do
    age -d -i k.key "ours/$i.age" | cmp - "ours/$i"
    age -e -i k.key -o "theirs/$i.age" "ours/$i"
  done
  latcrypt batch decrypt -k k.key theirs
  diff -r -x '*.age' ours theirs
}

@test "passphrases work both ways, for files and for identity files" {
  need_program expect
  echo "open sesame" >pass
  typing "open sesame" "$LATCRYPT" encrypt --passphrase -o ours.age message
  typing "open sesame" "${LATCRYPT_AGE:-age}" -d -o back ours.age
  cmp back message
  age_keygen -pq -o k.key
  typing "open sesame" "${LATCRYPT_AGE:-age}" -p -a -o k.key.age k.key
  typing "open sesame" "$LATCRYPT" decrypt -o back.key k.key.age
  cmp back.key k.key
  age -e -i k.key message | latcrypt decrypt -k k.key.age --passphrase-file pass | cmp - message
}
