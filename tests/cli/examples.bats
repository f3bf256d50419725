#!/usr/bin/env bats
# The examples of the manual pages, the README and the recipes run as they are printed. Other hosts
# and the GPU are replaced by this one's CPU.

load ../helpers

setup_file() {
  need_program expect
  mkdir -p "$BATS_FILE_TMPDIR"/{bin,home}
  cd "$BATS_FILE_TMPDIR" || return
  ln -s "$LATCRYPT" bin/latcrypt
  cat >bin/sbatch <<'END'
#!/usr/bin/env bash
for i in 1 2 3 4; do SLURM_ARRAY_TASK_ID=$i bash -c "${*: -1}" >"part$i.jsonl" || exit; done
END
  chmod +x bin/sbatch

  cd home || return
  ln -s "$PROJECT/scripts" scripts
  mkdir -p dist release photos src archive vectors .config/age
  for file in report.pdf note.txt notes.txt {dist,release,photos,src,archive}/{a.deb,b.log}; do echo "$file" >"$file"; done
  latcrypt keygen -o alice && latcrypt keygen -o bob && latcrypt keygen -a falcon-512 -o falcon
  latcrypt keygen -a mlkem768x25519 --format age -o carol
  cp carol.pub team.txt && cp carol.key keys.txt && cp carol.key .config/age/keys.txt
  latcrypt batch sign -k alice.key report.pdf archive
  latcrypt batch sign -k alice.key --manifest dist/MANIFEST dist
  latcrypt batch sign -k bob.key --manifest dist/MANIFEST --add-signature
  sha256sum report.pdf >SHA256SUMS && latcrypt sign -k alice.key SHA256SUMS
  latcrypt convert --to der alice.pub | base64 -w 0 | jq -R '{KeyId: "a", PublicKey: .}' >get-public-key.json
  latcrypt convert --to raw report.pdf.sig | base64 -w 0 | jq -R '{KeyId: "a", Signature: .}' >sign.json
  latcrypt batch encrypt -r carol.pub --out-dir backup photos
  latcrypt encrypt -r carol.pub -o report.pdf.age report.pdf
  tar c src | latcrypt sign -k alice.key -o src.tar.sig -
  tar c photos | latcrypt encrypt -r carol.pub >photos.tar.age

  make_dump -n 8 -f 0 made
  cp made/root.pem roots.pem
  latcrypt batch certs --ca roots.pem --json made/dump.pem | jq -r .status >statuses || :
  awk 'NR == FNR { good[NR] = $0 == "valid"; next } /BEGIN/ { n++ } good[n]' statuses made/dump.pem >dump.pem
  gzip -k dump.pem
  mkdir dump && tee dump/{1..3} <dump.pem >dump/4
  cat roots.pem dump.pem | jq -Rsc 'scan("(?s)-----BEGIN.*?END CERTIFICATE-----") | {raw: .}' | gzip >scan.jsonl.gz

  latcrypt kat --generate falcon-512 --count 2 | tee vectors/falcon.rsp | xz >falcon-512.rsp.xz
  local set='"algorithm":"SHA3-256","revision":"2.0","vsId":1,"testGroups":[{"tgId":1'
  echo "{$set,\"testType\":\"AFT\",\"tests\":[{\"tcId\":1,\"len\":0,\"msg\":\"\"}]}]}" >prompt.json
  echo "{$set,\"tests\":[{\"tcId\":1,\"md\":\"a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a\"}]}]}" >expectedResults.json
}

# Runs `example` on a terminal, in a home that lacks the files that it says it will make.
run_example() {
  local name
  [ -s example ]
  rm -rf home && cp -a "$BATS_FILE_TMPDIR/home" home
  while read -r name; do
    rm -rf "home/$name"{,.key,.pub}
  done < <(grep -oP '(-o|--out-dir) \K[\w.]+|batch sign .*--manifest \K\S+' example)
  sed -i 's/--device gpu/--device cpu/; s/ -S a,b,c,d//' example
  HOME=$PWD/home PATH=$BATS_FILE_TMPDIR/bin:$(dirname "$(type -P "${LATCRYPT_OPENSSL:-openssl}")"):$PATH run expect -f - <<'END'
set timeout 120
cd home
spawn bash -euo pipefail ../example
expect -nocase -re {(passphrase|again)[^\n]*: $} { send "secret\r"; exp_continue } timeout { exit 9 } eof
exit [lindex [wait] 3]
END
  same "$1: status $status" "$1: status 0"
}

@test "every manual page has its sections, and its examples run" {
  need_openssl
  for page in "$PROJECT"/man/*; do
    same "$page $(grep -c -e '^.Sh EXAMPLES' -e '^.Sh EXIT STATUS' "$page")" "$page 2"
    sed -n '/^\.Sh EXAMPLES/,${/^\.Bd/,/^\.Ed/{/^\./!{s/\\e/\\/g;p}}}' "$page" >example
    run_example "$page"
  done
}

@test "the examples of the README and the recipes run" {
  for page in README.md docs/recipes.md; do
    code_in "$page" sh | grep -v -e ^scripts/ -e ^sudo -e ^cpack >example
    run_example "$page"
  done
}
