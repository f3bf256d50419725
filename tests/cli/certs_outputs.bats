#!/usr/bin/env bats
# batch certs: its facts in JSON and CSV, its page and its inventory.

load ../helpers
load ../pki

setup() {
  need_openssl
  enter_scratch
  ca root -
  key classical P-384
  ca classical root
  cert leaf root -set_serial 258 -not_after 20300215000000Z subjectAltName=DNS:a.example,IP:10.0.0.1,email:a@b.example
  cert below classical
}

judge() { latcrypt batch certs --ca root.pem --at 2030-01-01 "$@"; }

@test "JSON has the facts of a certificate and of its path" {
  judge --json leaf.pem classical.pem below.pem >out
  same "$(head -n 1 out | jq -c '[.serial, .not_before, .not_after, .alt_names, .anchor, .revocation_checked]')" \
    '["0102","2020-01-01T00:00:00Z","2030-02-15T00:00:00Z",["DNS:a.example","IP:10.0.0.1","email:a@b.example"],"CN=root",false]'
  same "$(jq -r '"\(.key_algorithm) \(.key_bits) \(.quantum_safe)"' out | paste -sd ,)" \
    "ml-dsa-44 10496 true,ec 384 false,ml-dsa-44 10496 false"
}

@test "CSV has the same, and no cell of it is a formula" {
  cp leaf.pem '=1+1"'
  run -1 judge --csv '=1+1"' <(head -n 5 leaf.pem)
  same "${lines[0]}" "$(judge --json leaf.pem | jq -r 'keys_unsorted | join(",")' | sed 's/status/&,reason/; s/$/,revoked_at,revocation_reason/')"
  [[ ${lines[1]} == "0,\"'=1+1\"\":1\","*',CN=leaf,CN=root,ml-dsa-44,valid,,0102,'*',"DNS:a.example, IP:10.0.0.1, email:a@b.example",CN=root,false,true,,' ]]
  [[ ${lines[2]} == 1,*',,,,,malformed,"found a PEM BEGIN line without its END line, wanted both",,,,,,,,,,,' ]]
  run -2 judge --csv --json leaf.pem
}

@test "the page has the shares, the expiry and the first failures, as text" {
  cert odd - -subj '/CN=<b>&amp;'
  run -2 judge -q --report page.html leaf.pem classical.pem below.pem odd.pem absent
  grep -qF '<b>25.0%</b>are quantum-safe along the whole path: 1' page.html
  grep -qF '<td>2030-02<td class=count>1<' page.html
  grep -qF '<td>odd.pem:1<td>CN=\&lt;b\&gt;&amp;amp\;<td>' page.html
  grep -qF '<h2>Incomplete: 1 error</h2>' page.html
  run -1 grep -E '<script|src=|href=|url\(' page.html
}

@test "the inventory has each certificate, key and algorithm once, and its references resolve" {
  judge -q --cbom cbom.json leaf.pem leaf.pem classical.pem below.pem
  same "$(jq -r '.components[].cryptoProperties.assetType' cbom.json | sort | uniq -c | xargs)" \
    "3 algorithm 3 certificate 3 related-crypto-material"
  same "$(jq -c '[.. | objects | to_entries[] | select(.key | endswith("Ref")).value] - [.components[]."bom-ref"]' cbom.json)" "[]"
}

@test "a page or an inventory replaces only its own kind, and never an input" {
  echo notes >notes
  for option in --report --cbom; do
    judge -q $option "out$option" leaf.pem
    judge -q $option "out$option" leaf.pem
    run -2 judge $option notes leaf.pem
    run -2 judge -f $option leaf.pem leaf.pem
    run -2 judge $option - leaf.pem
    run -2 judge $option never absent
  done
  same "$(<notes)" notes
  [ ! -e never ]
  run -2 judge --report both --cbom both leaf.pem
}

@test "the collected issuers serve another run, and are not written if a file fails" {
  run -0 latcrypt batch certs --issuers-out found leaf.pem classical.pem
  prints "latcrypt: wrote 1 issuer, 0 CRLs and 0 OCSP responses to found"
  same "$(verdicts --ca root.pem --untrusted found below.pem)" valid
  judge -q --issuers-out found root.pem classical.pem
  same "$(sed 1d found)" "$(<classical.pem)"
  run -2 latcrypt batch certs --issuers-out part classical.pem absent
  [ ! -e part ]
  run -2 latcrypt batch certs --issuers-out root.pem classical.pem
  run -2 latcrypt batch certs --issuers-out part --report page.html classical.pem
}
