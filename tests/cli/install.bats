#!/usr/bin/env bats
# The installed tree and the package, outside the checkout.

load ../helpers

setup_file() { cmake --install "$BUILD" --prefix "$BATS_FILE_TMPDIR/prefix"; }

signs_a_tree() {
  mkdir -p tree && seq 9 | split -l 1 - tree/
  "$1" keygen -f -o alice
  "$1" batch sign -k alice.key --manifest list tree
  "$1" batch verify -p alice.pub --manifest list
  echo >>tree/aa
  run -1 "$1" batch verify -q -p alice.pub --manifest list
}

# Builds the manual's example with CMake and with pkg-config.
links_a_program() {
  local flags folder
  code_in docs/library.md cpp >main.cpp
  code_in docs/library.md cmake >CMakeLists.txt
  cmake -S . -B made -DCMAKE_PREFIX_PATH="$1"
  cmake --build made
  same "$(made/example)" signed

  folder=$(dirname "$(find "$1" -name liblatcrypt.so)")
  read -ra flags < <(PKG_CONFIG_PATH=$folder/pkgconfig pkg-config --cflags --libs latcrypt)
  c++ -std=c++20 main.cpp "${flags[@]}" -o example
  same "$(LD_LIBRARY_PATH=$folder ./example)" signed
}

has_the_manual() {
  same "$(find "$1/share/man" -type f -printf '%f\n' | sort)" "$(find "$PROJECT/man" -type f -printf '%f\n' | sort)"
}

@test "the installed program, library and manual work" {
  signs_a_tree "$BATS_FILE_TMPDIR/prefix/bin/latcrypt"
  links_a_program "$BATS_FILE_TMPDIR/prefix"
  has_the_manual "$BATS_FILE_TMPDIR/prefix"
}

@test "the library shows the functions of its headers, and nothing else" {
  nm -DC --defined-only "$(find "$BATS_FILE_TMPDIR/prefix" -name liblatcrypt.so)" |
    sed -E 's/^\S+ . (typeinfo for )?//; s/(\[abi:\w+\])?\(.*//' | sort -u >names
  cat "$BATS_FILE_TMPDIR"/prefix/include/latcrypt/* >headers
  same "$(grep -vE '^latcrypt::([A-Z]\w+(::.+)?|[a-z_]+)$|^latcrypt_' names)" ""
  same "$(cut -d : -f 3 names | sort -u | grep -vwFf <(grep -oP '\b\w+' headers))" ""
  grep -oP '^(?!inline|using|constexpr)[a-zA-Z][\w:<>,* ]* \K[a-z_]+(?=\()' headers | sort -u >declared
  grep -qx sign_manifest declared
  same "$(grep -vxFf <(cut -d : -f 3 names) declared)" ""
}

@test "the manual's program for each job works with the installed library" {
  folder=$(dirname "$(find "$BATS_FILE_TMPDIR/prefix" -name liblatcrypt.so)")
  read -ra flags < <(PKG_CONFIG_PATH=$folder/pkgconfig pkg-config --cflags --libs latcrypt)
  for name in keys signing encrypting certificates; do
    code_in docs/library.md "cpp $name.cpp" >"$name.cpp"
    c++ -std=c++20 -Wall -Wextra -Werror "$name.cpp" "${flags[@]}" -Wl,-rpath,"$folder" -o "$name"
  done
  mkdir release && echo one >release/a && echo two >release/b
  echo note >note.txt

  same "$(./keys)" ml-dsa-65
  latcrypt inspect alice.json | grep -q 'format: *json'
  run -0 ./signing
  same "$output" $'release/a: ok\nrelease/b: ok'
  latcrypt verify -p alice.pub note.txt
  latcrypt batch verify -p alice.pub --manifest release.manifest
  rm note.txt note.txt.sig
  run -1 ./signing

  ./encrypting
  diff -r release restored/release
  same "$(latcrypt decrypt -k backup.key sealed/release/b.age)" two

  make_dump -n 300 .
  run -1 ./certificates
  same "${#lines[@]}" "$(grep -cv '^valid$' expected.txt)"
}

@test "the C interface works from C and from Python" {
  folder=$(dirname "$(find "$BATS_FILE_TMPDIR/prefix" -name liblatcrypt.so)")
  read -ra flags < <(PKG_CONFIG_PATH=$folder/pkgconfig pkg-config --cflags --libs latcrypt)
  code_in docs/library.md c >main.c
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror main.c "${flags[@]}" -Wl,-rpath,"$folder" -o example
  run -2 ./example
  latcrypt keygen -o alice
  printf two >two && ./example >two.sig
  latcrypt verify -p alice.pub two
  latcrypt keygen -f -a ml-dsa-44 -o alice
  run -4 ./example
  LATCRYPT_LIBRARY=$folder/liblatcrypt.so python3 -B "$PROJECT/tests/c/interface_test.py"
}

@test "the systemd unit starts the installed program" {
  read -ra words < <(sed -n 's/^ExecStart=//p' "$BATS_FILE_TMPDIR/prefix/lib/systemd/system/latcrypt.service")
  same "${words[0]}" "$BATS_FILE_TMPDIR/prefix/bin/latcrypt"
  run -2 "${words[@]}"
  fails_with "--socket PATH is required"
}

@test "the package has a working program, library and manual, and needs nothing of CUDA" {
  need_program dpkg-shlibdeps
  cpack --config "$BUILD/CPackConfig.cmake" -B packages
  depends=$(dpkg-deb --field packages/*.deb Depends)
  [[ $depends == *libssl* && $depends != *cuda* && $depends != *hwy* ]]
  dpkg-deb --extract packages/*.deb root
  signs_a_tree root/usr/bin/latcrypt
  links_a_program "$PWD/root/usr"
  has_the_manual root/usr
  grep -q '^ExecStart=/usr/bin/latcrypt ' root/usr/lib/systemd/system/latcrypt.service
  ls root/usr/share/{bash-completion/completions/latcrypt,zsh/vendor-completions/_latcrypt}
}

@test "bash and zsh complete commands, options, values and files" {
  need_program zsh
  need_program expect
  export PREFIX=$BATS_FILE_TMPDIR/prefix
  touch report.pdf
  cat >typing <<'END'
set timeout 20
spawn {*}$argv
send "$env(LOAD)\r"
foreach {typed whole} {
  "veri" verify  "batch ce" "batch certs"  "sign --det" "sign --deterministic"
  "keygen -a falcon-5" "keygen -a falcon-512"  "batch sign --device g" "batch sign --device gpu"
  "sign -q rep" "sign -q report.pdf"
} {
  send "latcrypt $typed\t\001printf '<%s>' '\005'\r"
  expect "<latcrypt $whole >" {} "<latcrypt $whole>" {} timeout { exit 1 }
}
END
  PATH=$PREFIX/bin:$PATH LOAD=". $PREFIX/share/bash-completion/completions/latcrypt" \
    TERM=dumb expect typing bash --norc
  PATH=$PREFIX/bin:$PATH LOAD="bindkey -e; fpath+=($PREFIX/share/zsh/site-functions); autoload compinit; compinit -uD" \
    TERM=dumb expect typing zsh -f
}
