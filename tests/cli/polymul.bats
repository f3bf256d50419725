#!/usr/bin/env bats
# polymul: products, refusals, the model and the comparison.

load ../helpers

# (x^3 - x + 1)(8 x^3 + 7 x^2 + 6 x + 5) is 8 x^6 + 7 x^5 - 2 x^4 + 6 x^3 + x^2 + x + 5.
line='{"a":[1,-1,0,1],"b":[5,6,7,8]}'
times() { latcrypt polymul --device cpu --ring "$1" -n 4 --modulus 17 "${@:2}"; }

@test "every method that fits gives a known product, in each ring" {
  local ring expected method count=0
  while read -r ring expected; do
    for method in $(times "$ring" --list --json | jq -r .method | grep -v -e tensor -e product-form); do
      same "$method $(times "$ring" --method "$method" <<<"$line")" "$method {\"c\":[$expected]}"
      count=$((count + 1))
    done
  done <<END
cyclic 3,8,9,6
negacyclic 7,11,10,6
ntru-prime 3,6,16,14
END
  same "$count" 26
}

@test "a ternary a may be residues, a product of factors, or integers of any size" {
  run -0 times cyclic --method sliding-window --window 2 <<<'{"b":[5,6,7,8],"a":[18,16,0,1]}'
  prints '{"c":[3,8,9,6]}'
  run -0 times cyclic --method product-form <<<'{"a1":[0,1,0,0],"a2":[-1,0,1,0],"a3":[1,0,0,0],"b":[5,6,7,8]}'
  prints '{"c":[3,8,9,6]}'
  run -0 times cyclic <<<'{"a":[1,-1,0,1],"b":[170000000000000000000000000005,6,7,-9]}'
  prints '{"c":[3,8,9,6]}'
}

@test "many lines keep their order on many threads, however they were saved" {
  seq 0 29999 | awk '{ printf "{\"a\":[0,1,0,0],\"b\":[%d,0,0,0]}\n", $1 }' >lines
  seq 0 29999 | awk '{ printf "{\"c\":[0,%d,0,0]}\n", $1 % 17 }' >expected
  times cyclic -j 5 lines | cmp - expected
  sed 's/^/  /; s/$/\r\n/' lines | iconv -t UTF-16 | times cyclic | cmp - expected
}

@test "a bad line is named with its cause, after the products before it" {
  refuses() {
    run -2 times cyclic "${@:3}" < <(printf '%s\n\n%s\n' "$line" "$1")
    same "${lines[0]}" '{"c":[3,8,9,6]}'
    fails_with "-: line 3: $2"
  }
  refuses '{"a":[1,2,3],"b":[5,6,7,8]}' "a: found 3 coefficients, wanted 4"
  refuses '{"a":[1,2,3,4],"b":[5,6.5,7,8]}' 'b[1]: found "6.5", wanted an integer'
  refuses '{"a":[1,2,3,4]}' 'the member "b" is missing'
  refuses '{"a":[1,2,0,0],"b":[5,6,7,8]}' "a[1] is too large for sparse: found 2, wanted -1 to 1 modulo 17" --method sparse
  refuses '{"a":[0,0,0,-6],"b":[5,6,7,8]}' "a[3] is too large for xnet: found -6, wanted -5 to 5 modulo 17" --method xnet
  run -2 times cyclic </dev/null
  fails_with "-: found no polynomials, wanted at least one line"
}

@test "a method that does not fit the ring or the device says why" {
  run -2 latcrypt polymul --ring-of saber --method ntt <<<"$line"
  fails_with "ntt lacks the roots of unity for x^256 + 1 modulo 8192: a prime that is 1 modulo 512 would have them"
  run -2 latcrypt polymul --ring-of sntrup761 --method montgomery <<<"$line"
  fails_with "montgomery needs x^n - 1 or x^n + 1, found x^761 - x - 1 modulo 4591"
  run -2 times cyclic --method tensor <<<"$line"
  fails_with "tensor runs on a GPU only"
  CUDA_VISIBLE_DEVICES='' run -2 latcrypt polymul --ring-of saber --device gpu <<<"$line"
  [[ $output == *"no usable GPU"* ]]
}

@test "the model counts each phase and the operations of a KEM, and multiplies" {
  same "$(latcrypt polymul --cycles --ring-of firesaber --alpha 4 --beta 2 --gamma 3 --json |
    jq -c '[.load, .compute, .read, .total, .encapsulation, .decapsulation]')" "[64,128,86,278,5560,6672]"
  run -0 times ntru-prime --cycles --reduce each-cycle --beta 3 - <<<"$line"
  prints '{"c":[3,6,16,14],"cycles":10}'
}

@test "the comparison has a row for each method that fits, and the charts a line" {
  for n in 16 32; do
    latcrypt polymul --bench --json --device cpu --ring negacyclic -n $n --modulus 257 --seconds 0.001
  done >rows
  same "$(jq -r 'select(.n == 16 and .operand == "small" and .ops_per_s > 0).method' rows | xargs)" \
    "auto schoolbook karatsuba montgomery ntt fft xnet"
  "$PROJECT/scripts/polymul-charts" . <rows
  same "$(grep -c '<polyline' polymul-cpu-*.svg | xargs)" \
    "polymul-cpu-full.svg:5 polymul-cpu-small.svg:6 polymul-cpu-ternary.svg:8"
}
