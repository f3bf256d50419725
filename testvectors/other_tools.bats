#!/usr/bin/env bats
# CMS, chains, PKCS#12 and passphrase files, both ways with OpenSSL.

load ../tests/helpers

# certificate NAME ROLE [OPTION...]: writes NAME.pem and NAME.key.
certificate() {
  openssl req -config /dev/null -x509 -newkey "${kind:-mldsa44}" -nodes -keyout "$1.key" -out "$1.pem" \
    -subj "/CN=$1" -days 30 -addext "basicConstraints=critical,CA:$2" -addext subjectKeyIdentifier=hash "${@:3}" 2>/dev/null
}

setup() {
  need_openssl
  enter_scratch
  printf 'firmware\n1.0\n' >m
  echo firmware >changed
  certificate root TRUE
  certificate ca TRUE -CA root.pem -CAkey root.key
  certificate leaf FALSE -CA ca.pem -CAkey ca.key
}

cms_by() { openssl cms -sign -binary -in m -signer "$1.pem" -inkey "$1.key" -outform DER "${@:2}"; }

@test "OpenSSL verifies our CMS, with its chain, and encodes it the same" {
  cat ca.pem leaf.pem >chain.pem
  latcrypt sign -k leaf.key --format cms --certificate chain.pem m
  latcrypt sign -k leaf.key --format cms --certificate chain.pem m
  openssl cms -verify -binary -inform DER -in m.sig -content m -CAfile root.pem -purpose any >/dev/null
  openssl cms -cmsout -inform DER -in m.sig -outform DER | cmp - m.sig
  latcrypt verify -p leaf.pem m
  run -1 latcrypt verify -p leaf.pem -s m.sig changed
  run -2 latcrypt sign -k ca.key --format cms --certificate ca.pem m
  run -2 latcrypt sign -k root.key --format cms --certificate chain.pem -o new m
  fails_with "chain.pem: found no certificate for the signing key, wanted one"
  run -2 latcrypt sign -k leaf.key --format cms --certificate leaf.pem --context a -o new m
  fails_with "found a context, wanted plain ML-DSA for CMS"
}

@test "OpenSSL's CMS verifies in each form, and only under a key that is trusted" {
  kind=rsa:2048 certificate rsa FALSE
  for options in "-md sha512" "-md sha256 -keyid" "-md sha3-384 -nocerts" "-md shake256" "-md sha512 -outform PEM" \
    "-md sha512 -noattr" "-md sha512 -signer rsa.pem -inkey rsa.key"; do
    read -ra words <<<"$options"
    cms_by leaf "${words[@]}" >m.sig
    latcrypt verify -q -p leaf.pem m
    run -1 latcrypt verify -p leaf.pem -s m.sig changed
    run -1 latcrypt verify -p ca.pem m
  done
  run -1 latcrypt verify -p leaf.pem --context a m
  cms_by leaf -md sha512 | hex >definite
  # The outer three elements with BER's indefinite lengths, as Bouncy Castle writes them.
  unhex "$(sed -E 's/^3082.{4}(.{22})a082.{4}3082.{4}/3080\1a0803080/; s/$/000000000000/' definite)" >m.sig
  latcrypt verify -p leaf.pem m
  head -c -10 m.sig >cut.sig
  run -1 latcrypt verify -p leaf.pem -s cut.sig m

  cms_by rsa >m.sig
  run -2 latcrypt verify -p leaf.pem m
  fails_with "m: m.sig: found a CMS signature by rsa, wanted ML-DSA"
  cms_by leaf -md sha512 -nodetach >m.sig
  run -2 latcrypt verify -p leaf.pem m
  fails_with "m: m.sig: found CMS that holds its content, wanted a detached signature"
}

@test "a chain stands for its leaf alone, in any order, with a link missing, or as a folder" {
  for name in leaf ca root; do latcrypt sign -q -k $name.key --format raw -o $name.sig m; done
  cat root.pem leaf.key leaf.pem ca.pem >shuffled
  cat leaf.pem root.pem >gap
  mkdir folder && cp leaf.pem ca.pem root.pem folder
  for keys in shuffled gap folder; do
    latcrypt verify -q -p $keys -s leaf.sig m
    run -1 latcrypt verify -p $keys -s ca.sig m
    run -1 latcrypt verify -p $keys -s root.sig m
  done
  kind=rsa:2048 certificate rsa FALSE -CA root.pem -CAkey root.key
  cat rsa.pem root.pem >classical
  run -2 latcrypt verify -p classical -s root.sig m
  [[ $output == *"a key of the kind rsa"* ]]
}

@test "PKCS#12 signs, however it is protected, and says so if the passphrase is wrong" {
  echo secret >passphrase
  for options in "" "-nomac" "-keypbe PBE-SHA1-3DES -macalg sha1" "-keypbe NONE" "-passout pass:"; do
    read -ra words <<<"$options"
    openssl pkcs12 -export -inkey leaf.key -in leaf.pem -passout file:passphrase "${words[@]}" -out store
    STORE=$(base64 store) latcrypt sign -q -k env:STORE --passphrase-file passphrase m
    latcrypt verify -q -p leaf.pem m
  done
  openssl pkcs12 -export -inkey leaf.key -in leaf.pem -passout pass:other -out store
  run -2 latcrypt sign -k store --passphrase-file passphrase m
  fails_with "store: the passphrase does not open this PKCS#12 file"
}

@test "a key opens with the passphrase file that OpenSSL used, however that was saved" {
  printf 'secret\r\n' >crlf
  printf '\xef\xbb\xbfsecret\r\n' >marked
  iconv -t UTF-16 crlf >wide
  for file in crlf marked wide; do
    openssl pkey -in leaf.key -aes256 -passout "file:$file" -out locked
    latcrypt sign -q -k locked --passphrase-file "$file" m
  done
  openssl pkey -in leaf.key -aes256 -passout pass:$'secret\n' -out locked
  latcrypt sign -q -k locked --passphrase-file <(echo secret) m
  run -2 latcrypt sign -k locked --passphrase-file <(echo Secret) m
}

@test "classical keys and signatures are refused by name" {
  openssl genpkey -algorithm rsa -out rsa.key 2>/dev/null
  openssl pkey -in rsa.key -traditional -out old.key
  openssl pkey -in rsa.key -outform DER -traditional -out old.der 2>/dev/null || openssl rsa -in rsa.key -traditional -outform DER -out old.der
  for key in rsa.key old.key old.der; do
    run -2 latcrypt sign -k $key m
    [[ $output == *"found an RSA key"* ]]
  done
  openssl dgst -sign rsa.key -out m.sig m
  run -2 latcrypt verify -p leaf.pem m
  [[ $output == *"an RSA signature"* ]]
}
