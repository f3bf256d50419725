#!/usr/bin/env bats
# batch certs: the forms of a dump, damage, output and shards. testvectors/ has path validation.

load ../helpers
load ../pki

# dump.pem has 400 leaves and 6 CAs, which makes several pieces in every form. `lines` holds each
# as one line of base64.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  make_dump -n 400 -f 10 .
  awk '/^-----BEGIN/ { next } /^-----END/ { print ""; next } { printf "%s", $0 }' dump.pem >lines
}

setup() {
  enter_scratch
  ln -s "$BATS_FILE_TMPDIR"/{dump.pem,root.pem,lines} .
  expected=$(paste -sd ' ' "$BATS_FILE_TMPDIR/expected.txt")
}

# reads ARGUMENT...: these give the verdicts of the whole dump.
reads() { same "$(verdicts --ca root.pem "$@")" "$expected"; }

der() { sed -n "$1p" lines | base64 -d; }
pem() { printf -- '-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n' "$(sed -n "$1p" lines | fold -w 64)"; }

# judged FILE...: the verdicts, with the dump's CAs at hand.
judged() { verdicts --ca root.pem --untrusted <(tail -n 6 lines) "$@"; }

@test "RSA and ECDSA get the same verdicts in batches as from libcrypto alone" {
  make_dump -a classical -n 600 -f 7 classical
  cd classical
  local known
  known=$(paste -sd ' ' expected.txt)
  same "$(verdicts --ca root.pem dump.pem)" "$known"
  same "$(verdicts --ca root.pem -j 1 dump.pem)" "$known"
  same "$(LATCRYPT_SIMD=portable verdicts --ca root.pem dump.pem)" "$known"
}

@test "every planted fault is found, whatever the threads, the vector code or the order" {
  same "$(tr ' ' '\n' <<<"$expected" | sort -u | wc -l)" 10
  reads dump.pem
  reads -j 1 dump.pem
  reads -j 7 dump.pem
  LATCRYPT_SIMD=portable reads dump.pem
  same "$(tac lines | verdicts --ca root.pem - | tr ' ' '\n' | tac | paste -sd ' ')" "$expected"
}

@test "each other set of parameters works too" {
  for name in ml-dsa-44 ml-dsa-87 falcon-512 falcon-1024; do
    make_dump -a "$name" -n 18 -f 2 "$name"
    same "$(verdicts --ca "$name/root.pem" "$name/dump.pem")" "$(paste -sd ' ' "$name/expected.txt")"
  done
}

@test "PEM as people save it" {
  reads <(sed 's/$/\r/' dump.pem)
  reads <(tr '\n' '\r' <dump.pem)
  reads <(tr -d '\n' <dump.pem)
  reads <(printf '\xef\xbb\xbf' && sed 's/^/    /' dump.pem)
  reads <(iconv -t UTF-16 dump.pem)
  reads <(sed 's/ CERTIFICATE/ X509 CERTIFICATE/; s/^-----BEGIN/ 0 s:CN=x\n---\n&/' dump.pem)
  reads <(sed 's/.*/-----BEGIN CERTIFICATE-----\n&\n-----END CERTIFICATE-----/' lines | fold -w 77)
  latcrypt keygen -q -o alice
  reads <(cat alice.key dump.pem alice.pub)
}

@test "DER, base64 lines, gzip, standard input and folders" {
  base64 -d lines >dump.der
  reads dump.der
  reads lines
  reads <(sed 's/=*$/\r\n/' lines)
  reads - <dump.pem
  reads <(head -n 2 lines && pem 3 && tail -n +4 lines)
  gzip -1 <dump.der >one.gz
  reads one.gz
  reads - < <(head -n 100 lines | gzip -1 && tail -n +101 lines | gzip -1)
  mkdir -p tree/a
  head -n 300 lines | split -d -l 2 -a 3 - tree/a/
  sed -n 301,400p lines | base64 -d | gzip -1 >tree/b
  for i in {401..406}; do pem "$i"; done >tree/c
  echo "some notes" >tree/README
  reads tree
  reads --files-from <(printf 'tree/%s\n' a b c)
  run -1 latcrypt batch certs --ca root.pem tree
  says "latcrypt: warning: tree/README: skipped: it holds no certificate"
}

@test "--field picks a column of CSV" {
  reads --field der <(echo id,der,note && sed 's/.*/7,&,"a, ""b"""/' lines)
  reads --field der <(printf 'Export\r\n\r\n"id";"DER"\r\n' && sed 's/.*/7;"&"\r/' lines)
  reads --field 2 <(sed 's/^/x\t/' lines)
  reads --field pem <(echo pem,id && sed 's/^-----BEGIN/"&/; s/^-----END.*/&",7/' dump.pem)
  same "$(judged --field der <(echo der && printf '\\x%s\n' "$(der 1 | hex)"))" valid
  { echo id,der && printf '%s\n' "1,$(sed -n 1p lines)" 2, 3 '4,"open' "\"5\",$(sed -n 2p lines)"; } >holes.csv
  same "$(judged --field der holes.csv)" "valid malformed malformed valid"
  run -2 latcrypt batch certs --ca root.pem holes.csv
  fails_with "holes.csv: found CSV, wanted --field with the column that holds the certificate"
  run -2 latcrypt batch certs --ca root.pem --field pem holes.csv
  fails_with 'holes.csv: found no column "pem" in "id,der", wanted the name or number of the one that holds the certificate'
}

@test "no row of CSV with a certificate is taken for a title or a heading" {
  same "$(judged --field der <(sed -n '1,3s/^/x,/p' lines | sed '2i id,der'))" "valid valid valid"
  same "$(judged --field 2 <(sed -n '1,2s/^/x,/p' lines | sed '1s/MII/*II/'))" "malformed valid"
  same "$(judged --field 2 <(echo id,der && sed -n '1s/^/x,/p' lines))" valid
}

@test "--field picks a member of JSON Lines" {
  jq -cR '{id: [1, {der: 2}], der: .}' lines >plain.jsonl
  reads --field der plain.jsonl
  reads --field der <(echo "# exported today" && cat plain.jsonl)
  reads --field tls.chain <(jq -cR '{tls: {chain: ["-----BEGIN CERTIFICATE-----\n\(.)\n-----END CERTIFICATE-----\n"]}}' lines)
  { sed -n 1p plain.jsonl && printf '%s\n' '{"der":1}' '{}' '{"der":"' && sed -n 2p plain.jsonl; } >holes.jsonl
  same "$(judged --field der holes.jsonl)" "valid malformed malformed valid"
  run -2 latcrypt batch certs --ca root.pem plain.jsonl
  fails_with "plain.jsonl: found JSON Lines, wanted --field with the member that holds the certificate"
}

@test "a broken PEM block is one line with its place, and its neighbours are unaffected" {
  for damage in 1d "\$d" 5d '5s/./*/' '1s/-----$//' "\$s/CERTIFICATE/X509 CRL/"; do
    { pem 1 && pem 2 | sed "$damage" && pem 3; } >broken.pem
    same "$damage $(judged broken.pem)" "$damage valid malformed valid"
  done
  { pem 1 && pem 2 | sed "\$d"; } >broken.pem
  run -1 latcrypt batch certs -q --ca root.pem --untrusted <(tail -n 6 lines) broken.pem
  prints "broken.pem:$(($(pem 1 | wc -l) + 1)): FAILED (malformed: found a PEM BEGIN line without its END line, wanted both)"
}

@test "lines of base64 among PEM count, even beside a broken block" {
  head -n 3 lines >three
  same "$(judged <(pem 1 && printf '\xef\xbb\xbf' && cat three))" "valid valid valid valid"
  same "$(judged <(pem 1 | cat - three | tr '\n' '\r'))" "valid valid valid valid"
  same "$(judged <(printf -- '-----BEGIN PUBLIC KEY-----\nMIIB\n' && cat three))" "valid valid valid"
  same "$(judged <(echo -----BEGIN CERTIFICATE----- && cat three))" "malformed valid valid"
  same "$(judged <(cat three && echo -----END CERTIFICATE-----))" "valid valid malformed"
}

@test "a joined file in gzip or another encoding is not passed over as text" {
  same "$(judged <(pem 1 && pem 2 | gzip && pem 3))" "valid malformed valid"
  same "$(judged <(pem 1 && pem 2 | iconv -t UTF-16 && pem 3))" "valid malformed valid"
  same "$(judged <(pem 1 && head -n 1 lines | iconv -t UTF-16BE))" "valid malformed"
  same "$(judged <(pem 1 | iconv -t UTF-16 && pem 2))" "valid malformed"
}

@test "broken DER is one line too" {
  der 2 >whole
  for size in 1 3 40 3000 5000; do
    { der 1 && head -c "$size" whole && der 3; } >broken.der
    same "$size $(judged broken.der)" "$size valid malformed valid"
  done
  for offset in 0 1 2 3 4 6; do
    cp whole middle
    flip middle "$offset"
    same "$offset $(judged <(cat middle && der 1 && cat middle && der 3))" "$offset malformed valid malformed valid"
  done
  run -1 latcrypt batch certs -q --ca root.pem --untrusted <(tail -n 6 lines) broken.der
  prints "broken.der@$(der 1 | wc -c): FAILED (malformed: certificate: found DER that is cut short, wanted a complete element)"
}

@test "each JSON line has its index, its line in the file and its digest" {
  latcrypt batch certs --json --ca root.pem dump.pem >out || [ $? = 1 ]
  same "$(jq -r '"\(.index + 1) \(.source)"' out)" "$(grep -n '^-----BEGIN' dump.pem | awk -F : '{ print NR, "dump.pem:" $1 }')"
  same "$(head -n 1 out | sed 's/,"serial".*/}/')" '{"index":0,"source":"dump.pem:1","sha256":"'"$(der 1 | sha256sum | cut -c -64)"'","subject":"CN=host0.example,O=latcrypt tests","issuer":"CN=CA 1,O=latcrypt tests","algorithm":"ml-dsa-65","status":"valid"}'
  same "$(latcrypt batch certs --json --ca root.pem lines | jq -r .source | tail -n 1)" lines:406
}

@test "verdicts are never appended to the dump that they are about" {
  cp dump.pem own.pem
  # shellcheck disable=SC2094 # that is the mistake
  append() { latcrypt batch certs -q --ca root.pem own.pem >>own.pem; }
  run -2 append
  says "latcrypt: error: own.pem: the input is also the output"
  cmp dump.pem own.pem
}

@test "the summary counts by verdict, algorithm and issuer" {
  run -1 latcrypt batch certs --ca root.pem dump.pem
  says 'dump.pem:1 "CN=host0.example,O=latcrypt tests": OK'
  says "latcrypt:        365  valid"
  says "latcrypt:          4  malformed"
  says "latcrypt:        402       365  ml-dsa-65"
  says 'latcrypt:        100       100  "CN=CA 1,O=latcrypt tests"'
  [[ ${lines[-1]} == "latcrypt: accepted 365 certificates (41 invalid, 0 errors) in "* ]]
  run -1 latcrypt batch certs -q --ca root.pem dump.pem
  same "${#lines[@]}" 41
}

@test "--at takes a date, RFC 3339 or Unix seconds, and both ends of the validity count" {
  for case in 2019-12-31=not-yet-valid 2020-01-01=valid 1577836799=not-yet-valid 1577836800=valid \
    2049-12-31T23:59:59.9Z=valid 2050-01-01T00:59:59+01:00=valid 2049-12-31T23:00:00-01:00=expired; do
    same "${case%=*}=$(verdicts --at "${case%=*}" --ca root.pem root.pem)" "$case"
  done
  for time in 2027-02-30 2027-01-31T12:00:00 01/02/2027 ""; do
    run -2 latcrypt batch certs --at "$time" --ca root.pem root.pem
  done
}

@test "a cut or damaged gzip stream is an error, and what came before it is judged" {
  cat root.pem root.pem | gzip >whole.gz
  run -0 latcrypt batch certs --ca root.pem whole.gz
  head -c -4 whole.gz >cut.gz
  run -2 latcrypt batch certs --ca root.pem cut.gz
  fails_with "cut.gz: found gzip data that is cut short, wanted a complete stream"
  says 'cut.gz:1 "CN=Root,O=latcrypt tests": OK'
  head -c 2 whole.gz >cut.gz
  run -2 latcrypt batch certs --ca root.pem cut.gz
  flip whole.gz $(($(wc -c <whole.gz) - 6))
  run -2 latcrypt batch certs --ca root.pem whole.gz
  fails_with "whole.gz: found gzip data that is damaged, wanted a complete stream"
}

@test "the header of a gzip member may lie anywhere, and reserved flags are damage" {
  # An extra field, a name and a comment, and then root.pem.
  { printf '\x1f\x8b\x08\x1c\0\0\0\0\0\3\2\0xyname\0comment\0' && gzip -n <root.pem | tail -c +11; } >member
  for before in 3 11 13 15 20; do
    { cat member && head -c $(((256 << 10) - before - $(stat -c %s member))) /dev/zero && cat member; } >two.gz
    same "$(verdicts --ca root.pem two.gz)" "valid valid"
  done
  { printf '\x1f\x8b\x08\x3c' && tail -c +5 member; } >reserved.gz
  run -2 latcrypt batch certs --ca root.pem reserved.gz
  fails_with "reserved.gz: found gzip data that is damaged, wanted a complete stream"
}

@test "an empty or missing dump is an error, and the others are still judged" {
  mkdir folder
  touch empty
  gzip -k empty
  echo hello >text
  for name in empty empty.gz text folder absent -; do
    run -2 latcrypt batch certs --ca root.pem "$name" </dev/null
  done
  run -2 latcrypt batch certs --ca root.pem empty root.pem
  fails_with "empty: found no certificate, wanted at least one"
  says 'root.pem:1 "CN=Root,O=latcrypt tests": OK'
}

@test "the verdicts may go to a file in the folder that is read" {
  mkdir folder
  cp root.pem folder
  latcrypt batch certs --ca root.pem folder >folder/verdicts
  same "$(<folder/verdicts)" 'folder/root.pem:1 "CN=Root,O=latcrypt tests": OK'
}

@test "anchors must be given, and sound" {
  run -2 latcrypt batch certs dump.pem
  fails_with "--ca FILE or --signatures-only is required"
  run -2 latcrypt batch certs --ca root.pem --signatures-only dump.pem
  run -2 latcrypt batch certs --ca /dev/null dump.pem
  head -n 5 root.pem >cut.pem
  run -2 latcrypt batch certs --ca cut.pem dump.pem
  fails_with "cut.pem:1: found a PEM BEGIN line without its END line, wanted both"
}

@test "a certificate past the limit names it" {
  { head -n 1 root.pem && head -c 1100000 /dev/zero | base64 && tail -n 1 root.pem && cat root.pem; } >big.pem
  run -2 latcrypt batch certs -q --ca root.pem big.pem
  prints "big.pem:1: FAILED (malformed: the certificate passes the limit of 1 MiB)"
}

@test "a pipe leaves no file behind, and says so if it has no room" {
  mkdir spool
  TMPDIR=$PWD/spool reads <(cat dump.pem)
  rmdir spool
  TMPDIR=$PWD/spool run -2 latcrypt batch certs --ca root.pem <(cat root.pem)
}

@test "shards under GNU parallel merge by index into the unsharded result" {
  need_program parallel
  latcrypt batch certs --json --ca root.pem dump.pem >whole || [ $? = 1 ]
  export PARALLEL_HOME=$PWD
  run parallel --will-cite "$LATCRYPT batch certs --json --ca root.pem --shard {}/3 dump.pem >part{}" ::: 1 2 3
  same "$(jq -s 'map(.index % 3) | unique' -c part2)" "[1]"
  sort -m -t : -k 2,2n part1 part2 part3 | cmp - whole
  run -0 latcrypt batch certs -q --ca root.pem --shard 2/2 root.pem
  prints ""
}
