#!/usr/bin/env bats
# Other implementations' certificates, from the public vectors.

load ../tests/helpers
load ../tests/pki

setup() {
  need_vectors
  cd "$LATCRYPT_VECTORS/x509" || return
}

@test "as one dump, every certificate gets the verdict of the table" {
  mapfile -t files < <(tail -n +2 certs.tsv | cut -f 1)
  ((${#files[@]} >= 77))
  expected=$(tail -n +2 certs.tsv | sed -E '/^hackathon.kris/!s/\tunsupported/\tvalid/' | cut -f 3 |
    sed 's/^valid/signature-ok/; s/nonstandard/bad-signature/' | paste -sd ' ')
  same "$(verdicts --signatures-only "${files[@]}")" "$expected"
  same "$(cat "${files[@]}" | verdicts --signatures-only -)" "$expected"
}

@test "what is not checked is named, and a nonstandard signature has its cause" {
  run -1 latcrypt batch certs --signatures-only --json -q hackathon/kris-r3
  same "$(grep '^{' <<<"$output" | jq -r .reason)" "$(
    cat <<-END
			dilithium-ml-dsa-draft (1.3.6.1.4.1.2.267.12.4.4) is not implemented
			dilithium (1.3.6.1.4.1.2.267.7.4.4) is not implemented
			found a signature padded with zeros to 688 bytes, wanted no padding or 666 bytes
			found a signature padded with zeros to 1328 bytes, wanted no padding or 1280 bytes
		END
  )"
}

@test "forbidden encodings pass with a remark under --signatures-only, and never on a path" {
  count=0
  while read -r file; do
    run -0 latcrypt batch certs --signatures-only "$file"
    [[ ${lines[0]} =~ ': OK ('(HashML-DSA|NULL\ parameters) ]]
    run -1 latcrypt batch certs --ca "$file" "$file"
    [[ ${lines[0]} =~ 'FAILED (unsupported: found '(HashML-DSA|NULL\ parameters) ]]
    count=$((count + 1))
  done < <(grep -E 'HashML-DSA|NULL' certs.tsv | cut -f 1)
  same "$count" 8
}

@test "the certificates for KEM keys validate under their issuers" {
  count=0
  while read -r file issuer; do
    same "$file $(verdicts --at 2026-12-01 --ca "$issuer" "$file")" "$file valid"
    count=$((count + 1))
  done < <(awk -F '\t' 'NR > 1 && $2 != "self" { print $1, $2 }' certs.tsv)
  ((count >= 19))
}

@test "inspect gives the dates of the table" {
  while read -r file dates; do
    same "$(latcrypt inspect --json "$file" | jq -r '.not_before + " " + .not_after')" "$dates"
  done < <(awk -F '\t' 'NR > 1 { print $1, $8, $9 }' certs.tsv)
}

@test "composite and SLH-DSA certificates verify, and not with one bit changed in either half" {
  cd "$BATS_TEST_TMPDIR"
  mkdir good bad
  xzcat "$LATCRYPT_VECTORS/composite/testvectors.json.xz" | jq -r '.tests[] | "\(.tcId) \(.x5c)"' |
    while read -r name text; do base64 -d <<<"$text" >"good/$name"; done
  count=0
  for file in "$LATCRYPT_VECTORS"/pq-anchors/*/*.der; do
    cp "$file" "good/$((count++))"
  done
  same "$(verdicts --signatures-only good | tr ' ' '\n' | uniq -c | xargs)" "117 signature-ok"
  for file in good/*; do
    for back in 1 2000; do
      cat "$file" >"bad/$back-${file#*/}"
      flip "bad/$back-${file#*/}" $(($(wc -c <"$file") - back))
    done
  done
  same "$(verdicts --signatures-only bad | tr ' ' '\n' | uniq -c | xargs)" "234 bad-signature"
  same "$(verdicts --at 2026-12-01 --ca good/id-MLDSA65-ECDSA-P256-SHA512{,})" valid
  compressed=$(echo "$LATCRYPT_VECTORS"/pq-anchors/carl-redhound/ml-dsa-44-ecdsa-p256*)
  same "$(verdicts --at 2026-12-01 --ca "$compressed"{,})" unsupported
}
