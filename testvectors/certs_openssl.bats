#!/usr/bin/env bats
# Path validation on hierarchies that OpenSSL makes, beside what openssl verify says of them.

load ../tests/helpers
load ../tests/pki

setup() {
  need_openssl
  enter_scratch
  ca root -
}

PAST=(-not_after 20210101000000Z)
FUTURE=(-not_before 20480101000000Z)

@test "each algorithm verifies, and notices a changed bit" {
  for kind in ML-DSA-44 ML-DSA-65 ML-DSA-87 ED25519 ED448 P-256 P-384 P-521 RSA:2048 RSA-PSS:2048; do
    key sub "$kind"
    ca sub root
    cert leaf sub
    agrees valid leaf sub
    forge leaf
    agrees bad-signature leaf sub
  done
}

@test "RSA and ECDSA take each strong hash, and PSS its parameters" {
  key rsa RSA:2048
  key ec P-256
  ca rsa root
  ca ec root
  for hash in sha224 sha384 sha512 sha3-256; do
    for issuer in rsa ec; do
      cert leaf "$issuer" "-$hash" -text
      agrees valid leaf "$issuer"
    done
  done
  cert leaf rsa -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:11 -sigopt rsa_mgf1_md:sha512
  agrees valid leaf rsa
  same "$(latcrypt inspect --json leaf.pem | jq -r .signature)" rsa-pss-sha256
}

@test "SHA-1, MD5, DSA and short keys are checked and weak, and a subject key may be anything" {
  key rsa RSA:2048
  key short RSA:1024
  key slh SLH-DSA-SHA2-128f
  for name in rsa short slh; do
    ca "$name" root
    agrees valid "$name"
  done
  for hash in sha1 md5; do
    cert leaf rsa "-$hash" -text
    differs weak leaf rsa
  done
  cert leaf rsa -sha1 -text -sigopt rsa_padding_mode:pss
  differs weak leaf rsa
  openssl genpkey -quiet -genparam -algorithm DSA -pkeyopt dsa_paramgen_bits:1024 -out dsa.parameters
  openssl genpkey -paramfile dsa.parameters -out dsa.key
  key curve P-192
  ca dsa root
  ca curve root
  for issuer in short dsa curve; do
    cert leaf "$issuer"
    differs weak leaf "$issuer"
    same "$(verdicts --signatures-only --untrusted "$issuer.pem" leaf.pem)" weak
    forge leaf
    agrees bad-signature leaf "$issuer"
  done
  cert leaf slh
  agrees valid leaf slh
  key kem ML-KEM-768
  cert kem root
  agrees valid kem
}

@test "missing, forged and foreign issuers" {
  ca sub root
  cert leaf sub
  agrees unknown-issuer leaf
  ca twin root -subj /CN=sub
  agrees bad-signature leaf twin
  agrees valid leaf twin sub
  cert vague sub authorityKeyIdentifier=none
  differs valid vague twin sub
  ca other -
  ca sub other
  agrees unknown-issuer leaf sub
  agrees untrusted leaf sub other
  ca impostor - -subj /CN=root
  ca sub impostor
  agrees untrusted leaf sub impostor
  ca sub root
  forge sub
  agrees bad-signature leaf sub
  cert lonely -
  agrees untrusted lonely
}

@test "dates count on every certificate of the path" {
  cert leaf root "${PAST[@]}"
  agrees expired leaf
  cert leaf root "${FUTURE[@]}"
  agrees not-yet-valid leaf
  ca sub root "${PAST[@]}"
  cert leaf sub -not_after 20600101000000Z
  agrees expired leaf sub
  ca sub root "${FUTURE[@]}"
  agrees not-yet-valid leaf sub
  ca sub root
  agrees valid leaf sub
  ca root - "${PAST[@]}"
  agrees expired leaf sub
}

@test "an issuer must be a CA that may sign certificates" {
  cert sub root basicConstraints=CA:FALSE
  cert leaf sub
  agrees constraint leaf sub
  cert sub root keyUsage=keyCertSign
  agrees constraint leaf sub
  ca sub root keyUsage=critical,digitalSignature
  agrees constraint leaf sub
  ca sub root keyUsage=critical,keyCertSign
  agrees valid leaf sub
  cert root - basicConstraints=CA:FALSE
  agrees constraint leaf sub
  cert root - keyUsage=keyCertSign
  agrees valid leaf sub
}

@test "a root of version 1 is a CA" {
  openssl req -new -x509 -x509v1 -config /dev/null -key root.key -subj /CN=root -out root.pem
  openssl x509 -in root.pem -noout -text | grep -q 'Version: 1'
  cert leaf root
  agrees valid leaf
  to_der root
  same "$(verdicts --ca root.der root.der leaf.pem)" "valid valid"
}

@test "path lengths count the CAs below, but not those that are self-issued" {
  cert one root basicConstraints=CA:TRUE,pathlen:1
  ca two one
  ca three two
  cert near two
  cert far three
  agrees valid near two one
  agrees valid three two one
  agrees constraint far three two one
  ca rekeyed two -subj /CN=two
  cert far rekeyed
  gets valid far rekeyed two one # OpenSSL 3.0 agrees, but 4.0.1 takes it for self-signed
  cert root - basicConstraints=CA:TRUE,pathlen:1
  agrees constraint near two one
}

# constrained RULE GOOD BAD: a leaf with the alternative name GOOD passes, and one with BAD fails.
constrained() {
  ca sub root "nameConstraints=critical,$1"
  cert leaf sub "subjectAltName=$2"
  agrees valid leaf sub || return
  cert leaf sub "subjectAltName=$2,$3"
  agrees constraint leaf sub
}

@test "name constraints on hosts, mail, URIs and addresses" {
  constrained 'permitted;DNS:example.com' DNS:example.com,DNS:a.b.EXAMPLE.com DNS:badexample.com
  constrained 'permitted;DNS:.example.com' DNS:a.example.com,email:a@b.org DNS:example.com
  constrained 'excluded;DNS:bad.example' DNS:notbad.example DNS:www.bad.example
  constrained 'permitted;email:example.com' email:a@Example.com email:a@sub.example.com
  constrained 'permitted;email:.example.com' email:a@sub.example.com email:a@example.com
  constrained 'excluded;email:boss@example.com' email:a@example.com email:boss@EXAMPLE.com
  constrained 'permitted;URI:.example.com' URI:https://a.example.com:8/x URI:https://example.org/
  constrained 'permitted;IP:192.0.2.0/255.255.255.128' IP:192.0.2.127 IP:192.0.2.128
  constrained 'permitted;IP:192.0.2.0/255.255.255.0' IP:192.0.2.1 IP:2001:db8::1
  constrained 'excluded;IP:2001:db8::/ffff:ffff::' IP:2001:db9::1,IP:192.0.2.1 IP:2001:db8::1
}

@test "name constraints on subjects, from every CA above" {
  ca sub root 'nameConstraints=permitted;dirName:base,permitted;DNS:example.com,permitted;email:example.com' \
    '[base]' O=Acme
  ca low sub -subj '/O=ACME/CN=low'
  cert leaf low -subj '/O=acme/CN=www.example.com'
  agrees valid leaf low sub
  for subject in /O=Acme2/CN=x /CN=x/O=Acme /O=Acme/CN=www.example.org /O=Acme/emailAddress=a@example.org; do
    cert leaf low -subj "$subject"
    agrees constraint leaf low sub
  done
  ca low sub -subj /O=Other/CN=low
  cert leaf low -subj /O=Acme/CN=x
  agrees constraint leaf low sub
  ca root - 'nameConstraints=excluded;DNS:example.com'
  cert leaf root subjectAltName=DNS:example.com
  agrees constraint leaf
}

@test "a constraint with an empty host lets no name pass, but the empty DNS name is above all" {
  for side in a0 a1; do
    for base in 82012e 8100 81026140 8600 86012e 8700; do
      ca sub root "nameConstraints=critical,DER:$(tlv 30 "$(tlv $side "$(tlv 30 $base)")")"
      cert leaf sub subjectAltName=DNS:b.example,email:a@b.example,URI:https://b.example/,IP:192.0.2.1
      gets unsupported leaf sub
    done
  done
  ca sub root nameConstraints=critical,DER:3006a00430028200
  agrees valid leaf sub
  ca sub root nameConstraints=critical,DER:3006a10430028200
  agrees constraint leaf sub
}

@test "a certificate's own key must be well formed, and in a form that is allowed" {
  local ml_dsa=0609608648016503040311 key
  key=$(head -c 1312 /dev/zero | hex)
  keyed leaf $ml_dsa "$key"
  agrees valid leaf
  keyed leaf $ml_dsa "${key:2}"
  agrees malformed leaf
  run -0 latcrypt batch certs --signatures-only --untrusted root.pem leaf.pem
  says 'leaf.pem:1 "CN=leaf": OK (subject key: found a key of 1311 bytes, wanted 1312)'
  run -1 latcrypt batch certs --ca leaf.pem leaf.pem
  keyed leaf ${ml_dsa}0500 "$key"
  agrees unsupported leaf
  keyed leaf 0609608648016503040320 "$key"
  agrees unsupported leaf
  keyed leaf 06092a864886f70d0101010500 3007020200bb020101
  differs malformed leaf
  keyed leaf 0603883701 00
  differs valid leaf
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:explicit -out spelled.key
  cert spelled root
  agrees unsupported spelled
}

@test "a key that libcrypto will not compute with is unsupported" {
  openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:3200 -pkeyopt rsa_keygen_primes:3 \
    -pkeyopt rsa_keygen_pubexp:0x100000000000000000001 -out sub.key
  ca sub root
  cert leaf sub
  agrees unsupported leaf sub
  run -1 latcrypt batch certs --signatures-only --untrusted sub.pem leaf.pem
  says "leaf.pem:1 \"CN=leaf\": FAILED (unsupported: the issuer's key: libcrypto refuses to check this signature with it: bad e value)"
}

@test "what cannot be evaluated is unsupported" {
  cert leaf root 2.999.1=ASN1:NULL extendedKeyUsage=critical,serverAuth certificatePolicies=critical,2.999.2
  agrees valid leaf
  cert leaf root 2.999.1=critical,ASN1:NULL
  agrees unsupported leaf
  ca sub root 2.999.1=critical,ASN1:NULL
  cert leaf sub subjectAltName=RID:2.999.4
  agrees unsupported leaf sub
  ca sub root 'nameConstraints=permitted;RID:2.999.3'
  agrees unsupported leaf sub
  cert leaf root 2.5.29.19=DER:05:00
  agrees malformed leaf
}

@test "a precertificate is called so only if nothing else is wrong" {
  cert leaf root 1.3.6.1.4.1.11129.2.4.3=critical,ASN1:NULL
  agrees precertificate leaf
  run -1 latcrypt batch certs -q --ca root.pem leaf.pem
  prints 'leaf.pem:1 "CN=leaf": FAILED (precertificate: its signature is good)'
  forge leaf
  run -1 latcrypt batch certs -q --ca root.pem leaf.pem
  prints 'leaf.pem:1 "CN=leaf": FAILED (bad-signature: the signature fits no key with the name "CN=root")'
}

@test "names match whatever their case and spacing" {
  ca sub root -subj '/O=Acme  Ltd/CN=Sub'
  cp sub.key alias.key
  ca alias root -subj '/O= ACME LTD/CN=sub '
  cert leaf alias
  agrees valid leaf sub
}

@test "names match whatever their normal form, in a path and under a constraint" {
  # utf8_name NAME SUBJECT ISSUER: by req, since x509 takes no -utf8.
  utf8_name() {
    [ -e "$1.key" ] || key "$1"
    openssl req -new -x509 -utf8 -key "$1.key" -subj "$2" -CA "$3.pem" -CAkey "$3.key" \
      -addext basicConstraints=critical,CA:TRUE -out "$1.pem"
  }
  utf8_name sub $'/CN=M\xc3\xbcller' root
  cp sub.key alias.key
  utf8_name alias $'/CN=MU\xcc\x88LLER' root
  cert leaf alias
  differs valid leaf sub
  ca sub root 'nameConstraints=excluded;dirName:base' '[base]' O=Evil
  utf8_name leaf $'/O=\xef\xbc\xa5vil' sub
  differs constraint leaf sub
  utf8_name leaf $'/O=\xce\x86\xce\xbb\xce\xbb\xce\xbf' sub
  agrees valid leaf sub
}

@test "the best path counts among renewed and cross-signed CAs" {
  ca sub root
  cert leaf sub
  for name in old crossed narrow; do cp sub.key "$name.key"; done
  ca old root -subj /CN=sub "${PAST[@]}"
  ca other -
  ca crossed other -subj /CN=sub
  ca narrow root -subj /CN=sub 'nameConstraints=excluded;dirName:base' '[base]' CN=leaf
  agrees valid leaf old sub
  agrees expired leaf crossed other old
  gets expired leaf narrow old crossed other
  gets constraint leaf crossed narrow other
  differs valid leaf crossed other narrow old sub
}

@test "a key identifier orders the candidates, and excludes none" {
  ca sub root
  cp sub.key renamed.key
  ca renamed root -subj /CN=sub subjectKeyIdentifier=01:02:03
  cert leaf renamed
  differs valid leaf sub
}

@test "every certificate of --ca is an anchor, and one under its name and key is trusted" {
  ca top -
  cp root.key renewed.key
  ca renewed - -subj /CN=root -not_after 20480101000000Z
  differs valid renewed
  ca root top
  cert leaf root
  differs valid leaf
}

@test "a chain may have sixteen certificates" {
  chain=(root)
  for i in {2..16}; do
    ca "ca$i" "${chain[0]}"
    chain=("ca$i" "${chain[@]}")
  done
  agrees valid "${chain[@]}"
  cert leaf ca16
  differs unsupported leaf "${chain[@]}"
  run -1 capped batch certs -q --ca root.pem --untrusted issuers.pem leaf.pem
  prints 'leaf.pem:1 "CN=leaf": FAILED (unsupported: the chain passes the limit of 16 certificates)'
}

@test "a loop of issuers ends, with or without a way out" {
  ca a -
  ca b a
  ca a b
  cert leaf a
  agrees untrusted leaf a b
  cp b.key exit.key
  ca exit root -subj /CN=b
  gets valid leaf a b exit
}

@test "a flood of issuers under one name changes no verdict, with key identifiers or without" {
  for i in {1..102}; do
    key twin ED25519
    ca twin - -subj /CN=sub
    cat twin.pem >>flood.pem
  done
  key sub ED25519
  ca sub root
  cert leaf sub
  gets valid leaf flood sub
  gets bad-signature leaf flood
  ca sub root "${PAST[@]}"
  gets expired leaf flood sub
  cert leaf sub authorityKeyIdentifier=none
  gets expired leaf flood sub
  gets bad-signature leaf flood
}

@test "renewals of one constrained CA count as one path" {
  for i in {1..70}; do
    ca sub root 'nameConstraints=permitted;DNS:example' "${PAST[@]}"
    cat sub.pem >>flood.pem
  done
  cert leaf sub
  gets expired leaf flood
}

@test "a policy that is asked for must hold along the path" {
  ca sub root certificatePolicies=2.999.1 policyMappings=2.999.1:2.999.2
  cert leaf sub certificatePolicies=2.999.2
  cert bare sub
  under() { verdicts --ca root.pem --untrusted sub.pem "$@" leaf.pem bare.pem; }
  same "$(under)" "valid valid"
  same "$(under --explicit-policy)" "valid constraint"
  same "$(under --policy 2.999.3 --policy 2.999.1)" "valid constraint"
  same "$(under --policy 2.999.2)" "constraint constraint"
  same "$(under --policy 2.999.1 --inhibit-mapping)" "constraint constraint"
  run -2 latcrypt batch certs --ca root.pem --policy EV leaf.pem
  fails_with 'found the policy "EV", wanted an OID such as 2.23.140.1.2.1'
}

@test "policies that all map to all cost little" {
  policies=$(echo 2.999.{1..20} | tr ' ' ,) mappings=$(echo 2.999.{1..20}:2.999.{1..20} | tr ' ' ,) issuer=root
  for i in {1..14}; do
    ca "ca$i" "$issuer" "certificatePolicies=$policies" "policyMappings=$mappings"
    issuer=ca$i
  done
  cert leaf ca14 certificatePolicies=2.999.7
  run -0 capped batch certs --ca root.pem --policy 2.999.1 leaf.pem ca*.pem
}

@test "a purpose must be allowed by every certificate that lists purposes" {
  ca sub root extendedKeyUsage=serverAuth,clientAuth
  cert leaf sub extendedKeyUsage=serverAuth,codeSigning
  cert bare sub
  for case in serverAuth=valid,valid clientAuth=constraint,valid 1.3.6.1.5.5.7.3.3=constraint,constraint; do
    same "${case%=*}=$(verdicts --ca root.pem --untrusted sub.pem --purpose "${case%=*}" leaf.pem bare.pem | tr ' ' ,)" "$case"
  done
  run -2 latcrypt batch certs --ca root.pem --purpose server leaf.pem
}

@test "--signatures-only takes any certificate as an issuer, and ignores dates and extensions" {
  cert sub root "${PAST[@]}"
  cert leaf sub 2.999.1=critical,ASN1:NULL 2.5.29.19=DER:05:00
  cert rekeyed sub -subj /CN=sub
  cert own -
  same "$(verdicts --signatures-only leaf.pem rekeyed.pem own.pem sub.pem)" \
    "signature-ok signature-ok signature-ok unknown-issuer"
  same "$(verdicts --signatures-only rekeyed.pem sub.pem --untrusted root.pem)" "signature-ok signature-ok"
  cp sub.key alias.key
  cert alias sub
  same "$(verdicts --signatures-only alias.pem)" signature-ok
}

@test "names cannot forge a line or drive a terminal" {
  ca sub - -subj $'/CN=a\n": OK\e[2J'
  cert leaf sub -subj $'/CN=b\r,c'
  run -1 latcrypt batch certs --ca root.pem leaf.pem
  says 'leaf.pem:1 "CN=b\0d\,c": FAILED (unknown-issuer: no certificate has the name "CN=a\0a\": OK\1b[2J")'
  says 'latcrypt:          1         0  "CN=a\0a\": OK\1b[2J"'
  run -1 latcrypt batch certs -q --json --ca root.pem leaf.pem
  same "$(jq -r .issuer <<<"$output")" 'CN=a\0a\": OK\1b[2J'
  run -0 latcrypt inspect leaf.pem
  says '  subject:    CN=b\0d\,c'
}

@test "PKCS#7 in PEM, DER and BER, OpenSSL's text and its trusted certificates" {
  ca sub root
  cert leaf sub
  cat leaf.pem sub.pem >both.pem
  openssl crl2pkcs7 -nocrl -certfile both.pem -out bundle.pem
  to_der bundle
  openssl cms -sign -stream -nodetach -md sha512 -signer leaf.pem -inkey leaf.key -certfile sub.pem \
    -in root.ext -outform der -out streamed.ber
  same "$(hex -N 2 streamed.ber)" 3080
  { openssl x509 -text -in leaf.pem && openssl x509 -trustout -addtrust serverAuth -in sub.pem; } >text
  for file in bundle.pem bundle.der streamed.ber text; do
    same "$file $(verdicts --ca root.pem "$file")" "$file valid valid"
  done
  same "$(cat streamed.ber bundle.der root.key bundle.pem | verdicts --ca root.pem -)" \
    "valid valid valid valid valid valid"
  same "$(head -c -900 bundle.der | verdicts --ca root.pem --untrusted sub.pem -)" "malformed valid malformed"
}

@test "verify -p and inspect take a certificate" {
  cert leaf root "${PAST[@]}"
  to_der leaf
  echo hello >note
  latcrypt sign -k leaf.key note
  openssl x509 -trustout -addtrust serverAuth -in leaf.pem -out trusted.pem
  for file in leaf.pem leaf.der trusted.pem; do
    latcrypt verify -p "$file" note
  done
  run -1 latcrypt verify -p root.pem note
  latcrypt verify -p <(cat leaf.pem root.pem) note
  latcrypt sign -k root.key -o root.sig note
  run -1 latcrypt verify -p <(cat leaf.pem root.pem) -s root.sig note
  key classic ED25519
  cert classic root
  run -2 latcrypt verify -p classic.pem note
  fails_with "classic.pem: found a certificate for a key of the kind ed25519, wanted one of latcrypt's signature algorithms"
  same "$(latcrypt inspect --json leaf.der | jq -r '[.type, .key, .subject, .issuer, .not_after, .role, .sha256] | join(" ")')" \
    "certificate $(latcrypt inspect --json leaf.key | jq -r .key) CN=leaf CN=root 2021-01-01T00:00:00Z end-entity $(sha256sum <leaf.der | cut -c -64)"
}

@test "OpenSSL agrees on the faults that make-dump plants" {
  make_dump -n 18 -f 2 .
  csplit -sz -f c dump.pem '/^-----BEGIN/' '{*}'
  cat c1[89] c2? >issuers.pem
  i=0
  while read -r verdict; do
    printf -v name 'c%02d' $((i++))
    mv "$name" "$name.pem"
    if openssl_accepts "$name"; then same "$verdict" valid; else [ "$verdict" != valid ]; fi
  done <expected.txt
  same "$i" 24
}

@test "an extension that allows no use or holds other data is malformed" {
  cert unused root keyUsage=DER:03020000
  agrees malformed unused
  cert purpose root extendedKeyUsage=critical,DER:30020500
  agrees malformed purpose
  cert policy root policyConstraints=critical,DER:3003020100
  differs malformed policy
}

@test "quotes do not take a mailbox past its exclusion" {
  ca office root 'nameConstraints=critical,excluded;email:boss@example.com'
  cert quoted office "subjectAltName=DER:30148112$(printf '"boss"@example.com' | hex)"
  differs unsupported quoted office
}

@test "extensions that are neither critical nor read do not count" {
  cert resources root sbgp-ipAddrBlock=IPv4:10.0.0.0/8
  differs valid resources
}
