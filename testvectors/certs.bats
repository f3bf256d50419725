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
  expected=$(tail -n +2 certs.tsv | cut -f 3 | sed 's/^valid/signature-ok/; s/nonstandard/bad-signature/' | paste -sd ' ')
  same "$(verdicts --signatures-only "${files[@]}")" "$expected"
  same "$(cat "${files[@]}" | verdicts --signatures-only -)" "$expected"
}

@test "what is not checked is named, and a nonstandard signature has its cause" {
  run -1 latcrypt batch certs --signatures-only --json -q hackathon/{kris-r3,bc-r5/{slh*,MLDSA44*_ta.der}}
  same "$(grep '^{' <<<"$output" | jq -r .reason)" "$(
    cat <<-END
			dilithium-ml-dsa-draft (1.3.6.1.4.1.2.267.12.4.4) is not implemented
			dilithium (1.3.6.1.4.1.2.267.7.4.4) is not implemented
			found a signature padded with zeros to 688 bytes, wanted no padding or 666 bytes
			found a signature padded with zeros to 1328 bytes, wanted no padding or 1280 bytes
			slh-dsa (2.16.840.1.101.3.4.3.20) is not implemented
			composite (1.3.6.1.5.5.7.6.40) is not implemented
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
