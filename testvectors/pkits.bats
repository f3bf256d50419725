#!/usr/bin/env bats
# NIST's PKITS, from the public vectors.

load ../tests/helpers
load ../tests/pki

setup() {
  need_vectors
  cd "$LATCRYPT_VECTORS/pkits" || return
}

# options_for SETTINGS: one a line.
options_for() {
  tr ';,' '\n' <<<"$1" | sed -n 's/.*NIST-test-policy-/--policy=2.16.840.1.101.3.2.1.48./p
    s/InitialExplicitPolicy=true/--explicit-policy/p
    s/InitialPolicyMappingInhibit=true/--inhibit-mapping/p
    s/InitialInhibitAnyPolicy=true/--inhibit-any/p'
}

judge() { latcrypt batch certs --json --at 2026-01-01 --ca certs/TrustAnchorRootCertificate.crt "$@" 2>/dev/null; }
status_of() { sed 's/.*"status":"\([^"]*\).*/\1/'; }

@test "of 249 subparts, no invalid path is good, and only those with DSA are refused" {
  count=0 differing=()
  while IFS=$'\t' read -r id _ leaf issuers crls expected settings; do
    mapfile -t options < <(options_for "$settings" && tr , '\n' <<<"$issuers" | sed 's|^|--untrusted=certs/|' &&
      tr , '\n' <<<"$crls" | sed 's|^|--crl=crls/|')
    verdict=$(judge "${options[@]}" "certs/$leaf" | status_of)
    case $expected:$verdict in
      valid:valid) ;;
      valid:* | invalid:valid | invalid:) differing+=("$id $verdict") ;;
    esac
    count=$((count + 1))
  done < <(tail -n +2 expected-all-settings.tsv)
  same "$count" 249
  same "${differing[*]}" "4.1.4 weak 4.1.5 unsupported"
}

@test "as one dump with every CRL, each of the 224 tests fares the same" {
  mapfile -t leaves < <(tail -n +2 expected.tsv | cut -f 3 | sed 's|^|certs/|')
  judge --untrusted certs --crl crls "${leaves[@]}" | status_of >"$BATS_TEST_TMPDIR/found"
  same "$(tail -n +2 expected.tsv | paste - "$BATS_TEST_TMPDIR/found" |
    awk -F '\t' '$8 == "" || ($6 == "valid") != ($8 == "valid") { print $1 }' | paste -sd ' ')" "4.1.4 4.1.5"
}

@test "what is revoked is called so, with its date and reason" {
  judge --untrusted certs --crl crls certs/Invalid*{Revoked,deltaCRLTest[3469]}*EE.crt | status_of | sort -u >"$BATS_TEST_TMPDIR/found"
  same "$(<"$BATS_TEST_TMPDIR/found")" revoked
  same "$(judge certs/{InvalidRevokedEETest3EE,GoodCACert}.crt crls/GoodCACRL.crl |
    jq -r 'select(.index == 0) | .revoked_at + " " + .revocation_reason')" "2010-01-01T08:30:01Z keyCompromise"
}

@test "shards merge into the single run" {
  cmp <(judge certs crls) <(for i in 1 2 3; do judge --shard $i/3 certs crls || :; done | sort -t : -k 2,2n)
}

@test "hosts that collect issuers and then judge their own files agree with the single run" {
  cd "$BATS_TEST_TMPDIR"
  ln -s "$LATCRYPT_VECTORS"/pkits/{certs,crls} .
  mkdir issuers
  printf '%s\n' certs/* crls/* | split -n r/4 -d -a 1 - host
  parallel -j 2 "$LATCRYPT" batch certs -q --issuers-out issuers/{} --files-from host{} ::: 0 1 2 3
  parallel -j 2 "$LATCRYPT" batch certs --json --at 2026-01-01 --ca certs/TrustAnchorRootCertificate.crt \
    --untrusted issuers --files-from host{} ::: 0 1 2 3 >parts 2>/dev/null || :
  judge certs crls >whole || :
  same "$(wc -l <whole)" 405
  # These have issuers that are no CAs.
  same "$(diff <(cut -d , -f 2- whole | sort) <(cut -d , -f 2- parts | sort) | grep -o '^> "source":"[^@]*' | cut -d / -f 2 | xargs)" ""
}
