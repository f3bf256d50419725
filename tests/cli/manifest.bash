# A small tree and its manifest, for the tests of manifests.

setup() {
  enter_scratch_with_keys
  mkdir -p t/d
  for name in a b d/c; do echo $name >t/$name; done
  ln -s a t/link
  sign t
}

sign() { latcrypt batch sign -q -k alice.key --manifest t/M "$@"; }
verify() { latcrypt batch verify -p alice.pub --manifest t/M "$@"; }
cosign() { latcrypt batch sign -k "$1.key" --manifest t/M --add-signature "${@:2}"; }

# listed: the paths of the entries, on one line.
listed() { jq -r '.path // empty' t/M | paste -sd ' '; }
