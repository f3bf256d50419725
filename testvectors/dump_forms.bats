#!/usr/bin/env bats
# Archives, stores, logs and scans as other programs write them, and folders of trust.

load ../tests/helpers
load ../tests/pki

setup() {
  need_vectors
  need_openssl
  enter_scratch
  FORMS=$LATCRYPT_VECTORS/dump-forms
  ca root -
  cert leaf root
}

count() { verdicts --signatures-only "$@" | tr ' ' '\n' | grep -cv malformed; }
places() { latcrypt batch certs --json --ca root.pem "$@" 2>/dev/null | jq -r .source | paste -sd ' '; }

@test "each sample gives all its certificates, from a file and from a pipe" {
  echo password >passphrase
  for case in four.pem.{zst,xz,bz2}=4 deflated.zip=6 der.tar=4 puppet-cacerts.jks=141 example-leaf.{jceks,p12}=1 \
    ct-static-data-tile.bin=10 ct-get-entries.json=1 certdata-excerpt.txt=2; do
    file=$FORMS/${case%=*}
    same "$case $(count --passphrase-file passphrase "$file") $(gzip <"$file" | count --passphrase-file passphrase -)" \
      "$case ${case#*=} ${case#*=}"
  done
  run -0 latcrypt batch certs --signatures-only "$FORMS/deflated.zip"
}

@test "a cut archive or store is an error" {
  for name in four.pem.{zst,xz,bz2} deflated.zip der.tar puppet-cacerts.jks example-leaf.p12 ct-static-data-tile.bin; do
    for size in -1 1000 2048; do
      head -c $size "$FORMS/$name" >part
      run -2 latcrypt batch certs --signatures-only root.pem part
    done
  done
  for packer in xz zstd bzip2; do
    run -2 latcrypt batch certs --ca root.pem <($packer <leaf.pem && cat leaf.pem)
    same "$(verdicts --ca root.pem <($packer <leaf.pem && $packer <leaf.pem))" "valid valid"
    same "$(verdicts --ca root.pem <(cat leaf.pem && $packer <leaf.pem))" "valid malformed"
  done
}

@test "archives nest, members have their names, and none is written" {
  cp leaf.pem é.pem
  tar cJPf inner.txz --transform 's|^|../../|' leaf.pem
  LC_ALL=C.UTF-8 zip -q outer.zip inner.txz é.pem leaf.key
  same "$(places outer.zip)" "outer.zip/inner.txz/../../leaf.pem:1 outer.zip/é.pem:1"
  [ ! -e ../../leaf.pem ]
  same "$(places - < <(tar c leaf.pem && tar c root.pem))" "-/leaf.pem:1 -/root.pem:1"
  tar cf keys.tar leaf.key
  run -2 latcrypt batch certs --ca root.pem keys.tar leaf.pem
  fails_with "keys.tar: found no certificate, wanted at least one"
}

@test "a broken member costs only itself" {
  cp leaf.pem last.pem
  for method in store deflate; do
    zip -qZ $method $method.zip root.pem leaf.pem last.pem
    flip $method.zip $(($(wc -c <$method.zip) / 2))
    run -2 latcrypt batch certs --ca root.pem $method.zip
    [[ $output == *"error: $method.zip/leaf.pem: found zip data that is cut or cannot be read"* ]]
    says "$method.zip/root.pem:1 \"CN=root\": OK"
    says "$method.zip/last.pem:1 \"CN=leaf\": OK"
  done
  tar cf all.tar root.pem last.pem
  flip all.tar 3
  cat <(tar c leaf.pem) all.tar >joined.tar
  run -2 latcrypt batch certs --ca root.pem joined.tar
  says 'joined.tar/last.pem:1 "CN=leaf": OK'
}

@test "a stream that is cut anywhere is called so, and an empty one is not" {
  cp leaf.pem last.pem
  for program in gzip xz bzip2 zstd; do
    $program <leaf.pem >whole
    for size in 12 40 200 -20 -1; do
      head -c $size whole >part
      run -2 latcrypt batch certs --ca root.pem last.pem part
      [[ $output == *"error: part: found $program data that is cut"* ]]
    done
    $program </dev/null >empty
    run -2 latcrypt batch certs --ca root.pem empty
    [[ $output != *"is cut"* ]]
  done
}

@test "nesting and expansion stop at their limits" {
  cp leaf.pem packed
  for _ in {1..8}; do
    zstd -q packed && mv packed.zst packed
  done
  same "$(verdicts --ca root.pem packed)" valid
  run -2 capped batch certs --ca root.pem <(zstd <packed)
  [[ $output == *"pass the limit of 8 layers"* ]]
  head -c 400M /dev/zero | zstd -q >zeros.zst
  tar cf many.tar zeros.zst zeros.zst zeros.zst
  for file in zeros.zst many.tar; do
    run -2 capped batch certs --ca root.pem $file leaf.pem
    same "$(grep -c 'unpacks past the limit of 256 MiB and 250 times its size' <<<"$output")" 1
    says 'leaf.pem:1 "CN=leaf": OK'
  done
}

@test "PKCS#12 opens without a passphrase, with Java's, or with the one given" {
  for passphrase in "" changeit sécret; do
    openssl pkcs12 -export -in leaf.pem -inkey leaf.key -certfile root.pem -passout "pass:$passphrase" -out store.p12
    echo "$passphrase" >passphrase
    [ "$passphrase" = sécret ] || same "$(verdicts --ca store.p12 store.p12)" "valid valid"
  done
  same "$(verdicts --ca root.pem --passphrase-file passphrase store.p12)" "valid valid"
  run -2 latcrypt batch certs --ca root.pem store.p12
  fails_with "store.p12: the certificates of this PKCS#12 file are under a passphrase"
}

@test "a log's answers may be indented or joined, and a tile finds the issuers beside it" {
  same "$(verdicts --signatures-only <(jq . "$FORMS/ct-get-entries.json"{,} && jq -c '.entries[]' "$FORMS/ct-get-entries.json"))" \
    "signature-ok signature-ok signature-ok"
  ca sub root
  cert leaf sub
  to_der leaf sub
  mkdir -p log/tile/data log/issuer
  unhex "$(printf '%016x0000%06x%s00000020%s' 1 "$(wc -c <leaf.der)" "$(hex leaf.der)" "$(sha256sum sub.der | cut -c -64)")" >log/tile/data/000
  same "$(verdicts --ca root.pem log/tile/data)" unknown-issuer
  cp sub.der "log/issuer/$(sha256sum sub.der | cut -c -64)"
  same "$(verdicts --ca root.pem log/tile/data)" valid
}

@test "fields step through arrays, and rows without a certificate are counted" {
  at=data.amqp091.result.tls.handshake_log.server_certificates
  cat "$FORMS"/zgrab2-{with-chain,no-tls}.jsonl >scan.jsonl
  run latcrypt batch certs --signatures-only --field $at.certificate.raw --field $at.chain.raw scan.jsonl
  says "latcrypt: skipped 1 row without a certificate"
  same "$(count --field $at.certificate.raw --field $at.chain.raw scan.jsonl)" \
    "$(jq -s "[.[].$at | .certificate.raw, .chain[]?.raw | strings] | length" scan.jsonl)"
  run -2 latcrypt batch certs --signatures-only --field slip scan.jsonl root.pem
  fails_with 'no row has a value for the field "slip"'
  to_der leaf root
  printf 'chain,id,leaf\n%s,1,%s\n,2,\n' "$(base64 -w 0 root.der)" "$(base64 -w 0 leaf.der)" >table.csv
  same "$(latcrypt batch certs --json --ca root.pem --field leaf --field chain table.csv | jq -r .subject | paste -sd ' ')" \
    "CN=leaf CN=root"
}

@test "a folder of trust may hold links, loops, twins, other files and broken ones" {
  mkdir certs real
  ca outside -
  cp root.pem real
  ln -s ../real certs/linked && ln -s . certs/loop && ln -s .. certs/up && ln -s gone certs/dangling
  ln -s ../real/root.pem certs/0123abcd.0
  head -n 5 root.pem >certs/cut.pem
  head -c 3000 /dev/zero >certs/binary
  cp root.key certs && touch certs/empty
  run -1 latcrypt batch certs -q --ca certs leaf.pem outside.pem
  same "$(cut -d : -f 1-3 <<<"$output" | sort | paste -sd ' ')" \
    'latcrypt: warning: certs/cut.pem latcrypt: warning: certs/dangling outside.pem:1 "CN=outside": FAILED (untrusted'
  rm certs/0123abcd.0
  same "$(verdicts --ca certs leaf.pem)" valid
  rm certs/linked
  run -2 latcrypt batch certs --ca certs leaf.pem
  fails_with "found no usable certificate under --ca, wanted at least one"
}

@test "OpenSSL's trust settings hold for their purposes, whatever another file says" {
  ca other -
  trusted() {
    openssl x509 -in root.pem -trustout "${@:2}" -out settings.pem
    for purpose in "" serverAuth emailProtection; do
      verdicts --ca root.pem --ca settings.pem --ca other.pem ${purpose:+--purpose "$purpose"} leaf.pem
    done | paste -sd ' ' >found
    same "$(<found)" "$1"
  }
  trusted "valid valid untrusted" -addtrust serverAuth
  trusted "untrusted untrusted valid" -addreject serverAuth
  trusted "untrusted untrusted untrusted" -addreject anyExtendedKeyUsage
  run -2 latcrypt batch certs --ca settings.pem leaf.pem
  fails_with "trust settings reject every certificate under --ca"
  says 'leaf.pem:1 "CN=leaf": FAILED (untrusted: issuer "CN=root": its trust settings reject it)'
}

@test "NSS's trust, its dates of distrust and its rejections by number hold" {
  octal() { printf '%s MULTILINE_OCTAL\n%s\nEND\n' "$1" "$(od -An -v -to1 | tr ' ' \\ 2>/dev/null)"; }
  identity() {
    unhex 300f310d300b06035504030c04726f6f74 | octal CKA_ISSUER
    unhex "0201$1" | octal CKA_SERIAL_NUMBER
  }
  ca root - -set_serial 1
  cert leaf root -set_serial 2
  cert late root -set_serial 3 -not_before 20230101000000Z
  cert banned root -set_serial 4
  to_der root
  {
    echo CKA_CLASS CK_OBJECT_CLASS CKO_CERTIFICATE && identity 01 && octal CKA_VALUE <root.der
    printf 221130000000Z | octal CKA_NSS_SERVER_DISTRUST_AFTER
    echo CKA_CLASS CK_OBJECT_CLASS CKO_NSS_TRUST && identity 01
    printf 'CKA_TRUST_%s CK_TRUST CKT_NSS_TRUSTED_DELEGATOR\n' SERVER_AUTH EMAIL_PROTECTION
    echo CKA_CLASS CK_OBJECT_CLASS CKO_NSS_TRUST && identity 04
    echo CKA_TRUST_SERVER_AUTH CK_TRUST CKT_NSS_NOT_TRUSTED
  } >certdata.txt
  same "$(verdicts --ca certdata.txt {leaf,late,banned}.pem)" "valid untrusted untrusted"
  same "$(verdicts --ca certdata.txt --purpose emailProtection {leaf,late,banned}.pem)" "valid valid valid"
  same "$(verdicts --ca certdata.txt --purpose codeSigning leaf.pem)" untrusted
}

@test "a JCEKS store that is cut after a secret key is an error" {
  to_der root
  secret=00000003000161$(printf '%016x' 0)$(printf '%0200x' 0)$(printf PBEWithMD5AndTripleDES | hex)
  trusted=00000002000162$(printf '%016x' 0)0005$(printf X.509 | hex)$(printf '%08x' "$(wc -c <root.der)")$(hex root.der)
  for entries in "$trusted$secret$trusted" "$trusted$trusted$secret"; do
    unhex "cececece0000000200000003$entries$(printf '%040x' 0)" >whole
    run -0 latcrypt batch certs --ca root.pem whole
    same "$(verdicts --ca root.pem whole)" "valid valid"
    for size in -1 -60 $((12 + ${#trusted} / 2 + 60)); do
      head -c $size whole >part
      run -2 latcrypt batch certs --ca root.pem part
    done
  done
}
