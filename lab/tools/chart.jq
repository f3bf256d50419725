# An SVG chart with two logarithmic axes, from an array of {line, x, y}.
def chart($title; $x_label; $y_label):
  ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999933", "#882255", "#777777"] as $colours
  | (map(.x) | unique) as $xs
  | (map(.y | log10) | [(min | floor), (max | floor + 1)]) as [$low, $high]
  | def across: 70 + 480 * ((. / $xs[0] | log) / ([$xs[-1] / $xs[0] | log, 1e-9] | max)) | round;
    def up: 340 - 300 * ((log10 - $low) / ($high - $low)) | round;
    def short: if . >= 1e6 then "\(. / 1e6)M" elif . >= 1e3 then "\(. / 1e3)k" else . end;
    def text($x; $y; $anchor): "<text x=\"\($x)\" y=\"\($y)\" text-anchor=\"\($anchor)\">\(@html)</text>";
  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 790 390\" font-family=\"sans-serif\" font-size=\"13\">",
  "<rect width=\"790\" height=\"390\" fill=\"white\"/>",
  ("\($title): \($y_label)" | text(70; 22; "start")),
  ($x_label | text(310; 380; "middle")),
  (range($low; $high + 1) | pow(10; .)
    | "<path d=\"M70 \(up)H550\" stroke=\"#ddd\"/>", (up as $y | short | text(62; $y + 4; "end"))),
  ($xs[] | text(across; 358; "middle")),
  (group_by(.line) | map(sort_by(.x)) | sort_by(-.[-1].y) | to_entries[]
    | $colours[.key % 10] as $colour | (50 + 20 * .key) as $row | .value
    | "<polyline fill=\"none\" stroke=\"\($colour)\" stroke-width=\"2\" points=\"\(map("\(.x | across),\(.y | up)") | join(" "))\"/>",
      "<path d=\"M565 \($row)h20\" stroke=\"\($colour)\" stroke-width=\"2\"/>",
      (.[0].line | text(592; $row + 4; "start"))),
  "</svg>";
