# Ten lines of operands for polymul, in a ring of degree n modulo q, with a from -small to small.
# The first six fill an accumulator, or take a's one term through the feedback. The rest are seeded.
function draw(values) {
  seed = seed * 48271 % 2147483647
  return seed % values
}

function a_of(line, i) {
  if (line < 2) return line ? -small : small
  if (line < 4) return (i + line) % 2 ? -small : small
  if (line < 6) return i == (line == 4 ? n - 1 : 0) ? -small : 0
  return draw(2 * small + 1) - small
}

BEGIN {
  seed = n + q
  for (line = 0; line < 10; line++) {
    a = b = ""
    for (i = 0; i < n; i++) {
      a = a (i ? "," : "") a_of(line, i)
      b = b (i ? "," : "") (line < 4 ? q - 1 : draw(q))
    }
    print "{\"a\":[" a "],\"b\":[" b "]}"
  }
}
