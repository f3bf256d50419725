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

@test "the library shows only the names of its header" {
  nm -DC --defined-only "$(find "$BATS_FILE_TMPDIR/prefix" -name liblatcrypt.so)" >names
  same "$(grep -oP 'latcrypt::\K\w+(?=(::~?\w+=?)?\(|$)' names | LC_ALL=C sort -u | xargs)" \
    "DeviceError Engine Error Hasher PublicKey Rows SecretKey algorithms find_algorithm version"
}

@test "so do those of the package, which needs nothing of CUDA" {
  need_program dpkg-shlibdeps
  cpack --config "$BUILD/CPackConfig.cmake" -B packages
  depends=$(dpkg-deb --field packages/*.deb Depends)
  [[ $depends == *libssl* && $depends != *cuda* && $depends != *hwy* ]]
  dpkg-deb --extract packages/*.deb root
  signs_a_tree root/usr/bin/latcrypt
  links_a_program "$PWD/root/usr"
  has_the_manual root/usr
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
