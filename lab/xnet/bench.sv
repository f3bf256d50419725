// Gives one design the products of the file NAME.in, one straight after another and with no reset
// between them. Each is a ring's number, a and b. It writes NAME.out as `polymul --cycles` would.
module bench #(
    parameter string NAME = "",
    parameter int RINGS = 1,
    parameter logic [32*RINGS-1:0] KIND = 0,
    parameter logic [32*RINGS-1:0] N = 0,
    parameter logic [32*RINGS-1:0] Q = 0,
    parameter logic [32*RINGS-1:0] SMALL = 0,
    parameter int A_BITS = 0,
    parameter int Q_BITS = 0,
    parameter int ALPHA = 0,
    parameter int BETA = 0,
    parameter int GAMMA = 0,
    parameter bit EACH_CYCLE = 0
);
  // The tasks set `given`, which reaches the circuit at the falling edge.
  struct packed {
    logic reset;
    logic start;
    logic [$clog2(RINGS+1)-1:0] ring;
    logic [ALPHA*A_BITS-1:0] a;
    logic [BETA*Q_BITS-1:0] b;
  } given, held;
  logic clock = 1, loading, computing, reading;
  logic [GAMMA*Q_BITS-1:0] c;

  always_ff @(negedge clock) held <= given;

  xnet #(RINGS, KIND, N, Q, SMALL, A_BITS, Q_BITS, ALPHA, BETA, GAMMA, EACH_CYCLE) circuit (
      .reset(held.reset),
      .start(held.start),
      .ring(held.ring),
      .a(held.a),
      .b(held.b),
      .*
  );

  int source, sink, next;
  int operands[];

  task automatic tick;
    #1 clock = 0;
    #1 clock = 1;
    #1;
  endtask

  // The circuit decides how long each phase is. Its ports get noise wherever they mean nothing.
  task automatic multiply(input int n);
    int cycles = 0, taken = 0, read = 0, at, i;
    operands = new[2 * n];
    for (i = 0; i < 2 * n; i++) begin
      if ($fscanf(source, "%d", at) != 1) $fatal(1, "a cut product");
      operands[i] = at;
    end
    tick;
    given.start = $fscanf(source, "%d", next) == 1;
    given.ring = $bits(given.ring)'(next);
    $fwrite(sink, "{\"c\":[");
    for (; read < n && cycles <= 4 * n; cycles++) begin
      if (cycles != 0) tick;
      at = ((n - 1) / ALPHA - cycles) * ALPHA;
      for (i = 0; i < ALPHA; i++) begin
        given.a[i*A_BITS+:A_BITS] = A_BITS'(loading && at + i < n ? operands[at+i] : $random);
      end
      for (i = 0; i < BETA; i++) begin
        given.b[i*Q_BITS+:Q_BITS] = Q_BITS'(computing && taken < n ? operands[n+taken] : $random);
        if (computing) taken++;
      end
      for (i = 0; i < GAMMA && reading && read < n; i++) begin
        if (read != 0) $fwrite(sink, ",");
        $fwrite(sink, "%0d", c[i*Q_BITS+:Q_BITS]);
        read++;
      end
    end
    $fwrite(sink, "],\"cycles\":%0d}\n", cycles);
  endtask

  initial begin
    source = $fopen({NAME, ".in"}, "r");
    sink = $fopen({NAME, ".out"}, "w");
    given = 0;
    given.reset = 1;
    tick;
    given.reset = 0;
    tick;
    given.start = $fscanf(source, "%d", next) == 1;
    given.ring = $bits(given.ring)'(next);
    while (given.start) multiply(N[32*next+:32]);
    tick;
    if (loading || computing || reading) $fwrite(sink, "it goes on after its last product\n");
    $fclose(sink);
  end
endmodule
