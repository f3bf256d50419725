#!/usr/bin/env bats
# CRLs and OCSP responses that OpenSSL makes. pkits.bats has scopes, deltas and indirect CRLs.

load ../tests/helpers
load ../tests/pki

setup() {
  need_openssl
  enter_scratch
  ca root -
  ca sub root
  cert leaf sub
  crl root
  : >index
}

# entry V|R NAME [REASON]: a row of the CA's database, in `index`.
entry() {
  local revoked=
  [ "$1" = V ] || revoked=200601000000Z,${3:-keyCompromise}
  printf '%s\t490101000000Z\t%s\t%s\tunknown\t/CN=%s\n' "$1" "$revoked" \
    "$(openssl x509 -noout -serial -in "$2.pem" | cut -d = -f 2)" "$2" >>index
}

# crl SIGNER [FROM [UNTIL [OPTION...]]]: SIGNER.crl in PEM, from the start of one year to another's.
crl() {
  touch index
  printf '[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=default\n' >ca.cnf
  openssl ca -gencrl -config ca.cnf -cert "$1.pem" -keyfile "$1.key" -crl_lastupdate "${2:-2021}0101000000Z" \
    -crl_nextupdate "${3:-2048}0101000000Z" -out "$1.crl" "${@:4}" 2>/dev/null
}

# response SIGNER [OPTION...]: leaf.ocsp, on the leaf.
response() {
  openssl ocsp -index index -CA sub.pem -rsigner "$1.pem" -rkey "$1.key" "${@:2}" -issuer sub.pem -cert leaf.pem \
    -no_nonce -noverify -respout leaf.ocsp >/dev/null
}

# fares IN-THE-DUMP UNDER-CRL FILE...: the leaf's verdict with those files, under the options in AT.
fares() {
  local options=(--ca root.pem --untrusted sub.pem "${AT[@]}") found
  found=$(verdicts "${options[@]}" leaf.pem "${@:3}")
  same "${found%% *} $(verdicts "${options[@]}" --crl root.crl --crl <(cat "${@:3}") leaf.pem)" "$1 $2"
}

# broken FILE: changes a bit of the signature at its end.
broken() { flip "$1" $(($(wc -c <"$1") - 20)); }

@test "a CRL counts in PEM, DER and PKCS#7, for a leaf and for its issuer" {
  crl sub
  fares valid valid sub.crl
  entry R leaf
  crl sub
  openssl crl -in sub.crl -outform der -out sub.der
  openssl crl2pkcs7 -in sub.crl -outform der -out sub.p7b
  for file in sub.crl sub.der sub.p7b; do
    fares revoked revoked $file
  done
  : >index
  crl sub
  entry R sub CACompromise
  crl root
  run -1 latcrypt batch certs -q --ca root.pem --untrusted sub.pem leaf.pem ./*.crl
  prints 'leaf.pem:1 "CN=leaf": FAILED (revoked: issuer "CN=sub": on 2020-06-01T00:00:00Z, for the reason cACompromise)'
}

@test "the summary says how far revocation was checked" {
  run -0 latcrypt batch certs --ca root.pem leaf.pem sub.pem
  says "latcrypt: revocation was not checked: there was no CRL or OCSP response"
  run -0 latcrypt batch certs --ca root.pem leaf.pem sub.pem root.crl
  says "latcrypt: revocation was checked along the whole path for 1 of 2 good certificates, from 1 CRL and 0 OCSP responses"
  mkdir none
  same "$(verdicts --ca root.pem --crl none root.pem sub.pem)" "valid unknown-revocation"
  run -2 latcrypt batch certs --ca root.pem --crl absent sub.pem
  run -2 latcrypt batch certs --signatures-only --crl root.crl sub.pem
}

@test "a forged CRL neither revokes nor covers" {
  ca impostor - -subj /CN=sub
  cert stray root -subj /CN=sub
  ca elsewhere -
  ca namesake elsewhere -subj /CN=sub
  cat elsewhere.pem >>root.pem
  for listed in : "entry R leaf"; do
    $listed
    crl sub
    openssl crl -in sub.crl -outform der -out sub.der
    broken sub.der
    fares valid unknown-revocation sub.der
    for signer in impostor stray namesake; do
      crl $signer
      fares valid unknown-revocation $signer.{crl,pem}
    done
  done
}

@test "a CRL that is not current, or is weak, revokes but does not cover" {
  key sub RSA:2048
  ca sub root
  cert leaf sub
  for terms in "2021 2022" "2047 2048" "2021 2048 -md sha1"; do
    read -ra terms <<<"$terms"
    : >index
    crl sub "${terms[@]}"
    fares valid unknown-revocation sub.crl
    entry R leaf
    crl sub "${terms[@]}"
    fares revoked revoked sub.crl
  done
  AT=(--at 2020-03-01)
  fares valid unknown-revocation sub.crl
}

@test "a newer CRL lifts a hold, and no other revocation" {
  crl sub 2023
  mv sub.crl clean.crl
  entry R leaf certificateHold
  crl sub 2022
  fares revoked revoked sub.crl
  fares valid valid sub.crl clean.crl
  crl sub 2024
  fares revoked revoked sub.crl clean.crl
  : >index
  entry R leaf superseded
  crl sub 2022
  fares revoked revoked sub.crl clean.crl
}

@test "a separate signer counts until it is revoked, and two that revoke each other cover nothing" {
  cert one root -subj /CN=sub keyUsage=cRLSign
  crl one
  fares valid valid one.{crl,pem}
  entry R leaf
  crl one
  fares revoked revoked one.{crl,pem}
  entry R one
  crl root
  fares valid unknown-revocation one.{crl,pem} root.crl
  : >index
  crl root
  cert a sub -subj /CN=sub keyUsage=cRLSign
  cert b sub -subj /CN=sub keyUsage=cRLSign
  entry R a && crl b && : >index
  entry R b && entry R leaf && crl a
  fares revoked revoked {a,b}.{crl,pem}
}

@test "a CRL that cannot be read is an error, and the rest is judged" {
  entry R leaf
  crl sub
  openssl crl -in sub.crl -outform der | head -c -100 >cut.der
  head -n 5 sub.crl >cut.pem
  for file in cut.der cut.pem; do
    run -2 latcrypt batch certs --ca root.pem sub.pem $file
    [[ $output == *"error: $file"[@:][01]": the CRL cannot be read: "* ]]
    says 'sub.pem:1 "CN=sub": OK'
    fares valid unknown-revocation $file
  done
}

@test "a response counts from the issuer or its delegate, by name or by key, under any hash" {
  cert responder sub extendedKeyUsage=OCSPSigning
  for state in V=valid R=revoked; do
    : >index
    entry "${state%=*}" leaf
    for terms in "sub -resp_no_certs" "sub -resp_key_id -sha256" "responder -ndays 1" "responder -resp_key_id"; do
      read -ra terms <<<"$terms"
      response "${terms[@]}"
      fares "${state#*=}" "${state#*=}" leaf.ocsp
    done
  done
  response responder -resp_no_certs -resp_key_id
  fares valid unknown-revocation leaf.ocsp
  fares revoked revoked leaf.ocsp responder.pem
}

@test "a response from anybody else neither revokes nor covers" {
  cert plain sub
  cert uncle root extendedKeyUsage=OCSPSigning
  cert lapsed sub extendedKeyUsage=OCSPSigning -not_after 20210101000000Z
  cert own - extendedKeyUsage=OCSPSigning -subj /CN=sub
  for state in V R; do
    : >index
    entry $state leaf
    for signer in plain uncle lapsed own leaf; do
      response $signer
      fares valid unknown-revocation leaf.ocsp
    done
    response sub -resp_no_certs
    broken leaf.ocsp
    fares valid unknown-revocation leaf.ocsp
  done
  cert responder sub extendedKeyUsage=OCSPSigning
  response responder
  : >index
  entry R responder
  crl sub
  fares valid valid leaf.ocsp sub.crl
}

@test "a response that does not know the certificate, or is stale, does not cover it" {
  response sub
  fares valid unknown-revocation leaf.ocsp
  entry V leaf
  response sub
  AT=(--at $(($(date +%s) + 8 * 86400)))
  fares valid unknown-revocation leaf.ocsp
  response sub -ndays 9
  fares valid valid leaf.ocsp
}

@test "a CRL of a million entries" {
  awk 'BEGIN { for (i = 0; i < 1000000; i++) printf "R\t490101000000Z\t200601000000Z\t10%08X\tunknown\t/\n", i * 1009 }' >index
  entry R leaf
  crl sub
  cert other sub
  same "$(verdicts --ca root.pem --crl root.crl other.pem sub.crl leaf.pem sub.pem)" "valid revoked valid"
}

@test "one pass refuses to pass over revocation data that it was not given" {
  crl sub
  local once=(latcrypt batch certs --one-pass --ca root.pem --untrusted sub.pem)
  run -2 "${once[@]}" leaf.pem sub.crl
  says "latcrypt: error: sub.crl:1: the verdicts ignore this CRL, which was not given beforehand"
  run -0 "${once[@]}" --untrusted sub.crl leaf.pem sub.crl
  run -2 "${once[@]}" --untrusted sub.crl leaf.pem <(head -n 3 sub.crl)
  run -2 latcrypt batch certs --one-pass --signatures-only root.pem <(head -n 3 sub.crl)
  run -0 latcrypt batch certs --one-pass --signatures-only root.pem sub.crl
  entry R leaf
  crl sub
  run -1 "${once[@]}" --untrusted sub.crl leaf.pem sub.crl
  [[ $output == *"FAILED (revoked"* ]]

  cert signer root keyUsage=cRLSign -subj /CN=sub
  crl signer
  run -2 "${once[@]}" --untrusted signer.crl leaf.pem signer.pem
  fails_with "signer.pem:1: the verdicts ignore this issuer, which was not given beforehand"
  run -2 "${once[@]}" --untrusted signer.crl --shard 1/2 leaf.pem signer.pem
  run -1 "${once[@]}" --untrusted signer.crl --untrusted signer.pem leaf.pem signer.pem
}
