// The x-net polynomial multiplier of Antognazza, Barenghi, Pelosi and Susella (ICISSP 2023): c = a b,
// for an a with small coefficients. With one ring it is tailored, and with more it is unified.
//
// A product begins in the cycle after `start`, which counts when the circuit is idle or in its last
// cycle of reading. Each cycle of a phase moves one block, whose lowest coefficient is in its lowest
// bits. What a block has past coefficient n - 1 means nothing.
module xnet #(
    parameter int RINGS = 1,
    // These four have 32 bits for each ring, with ring 0 lowest.
    parameter logic [32*RINGS-1:0] KIND = 2,  // 0 for x^n - 1, 1 for x^n + 1, 2 for x^n - x - 1
    parameter logic [32*RINGS-1:0] N = 761,  // from 2, and above ALPHA, BETA and GAMMA
    parameter logic [32*RINGS-1:0] Q = 4591,  // below 2^30
    parameter logic [32*RINGS-1:0] SMALL = 1,  // a's coefficients are from -SMALL to SMALL
    parameter int A_BITS = 2,  // in two's complement, and no more than SMALL needs
    parameter int Q_BITS = 13,
    parameter int ALPHA = 1,
    parameter int BETA = 1,
    parameter int GAMMA = 1,
    parameter bit EACH_CYCLE = 0  // whether sums are reduced as they grow, or else at read-out
) (
    input logic clock,
    input logic reset,
    input logic start,
    input logic [$clog2(RINGS+1)-1:0] ring,  // with `start`
    output logic loading,  // it takes `a`, from the highest block down
    output logic computing,  // it takes `b`, from the lowest up
    output logic reading,  // it gives `c`, likewise
    input logic [ALPHA*A_BITS-1:0] a,
    input logic [BETA*Q_BITS-1:0] b,
    output logic [GAMMA*Q_BITS-1:0] c
);
  localparam int OfUnits = 0, OfMultiples = 1, OfSumBits = 2, OfOddModuli = 3;

  // The most that any ring needs. A tap at x adds two coefficients, but never three before the end.
  function automatic integer most(input integer what);
    integer r, need;
    logic [63:0] values;
    most = 0;
    for (r = 0; r < RINGS; r = r + 1) begin
      values = 64'd2 * (64'd2 * SMALL[32*r+:32] + 64'd1) * Q[32*r+:32] * N[32*r+:32];
      if (what == OfUnits) need = N[32*r+:32];
      else if (what == OfMultiples) need = SMALL[32*r+:32] * (KIND[32*r+:32] == 2 ? 2 : 1);
      else if (what == OfSumBits) need = $clog2(values);
      else need = (Q[32*r+:32] & (Q[32*r+:32] - 1)) != 0 ? 1 : 0;
      if (need > most) most = need;
    end
  endfunction

  localparam int Units = most(OfUnits);
  localparam int Multiples = most(OfMultiples);
  localparam int CellBits = $clog2(Multiples + 1) + 1;
  localparam int CountBits = $clog2(Units + 1);
  // Modulo a power of two, a sum just overflows.
  localparam bit Wraps = most(OfOddModuli) == 0;
  localparam bit Reduces = EACH_CYCLE && !Wraps;
  localparam bit Grows = !EACH_CYCLE && !Wraps;
  localparam int TermBits = Grows ? Q_BITS + CellBits : Q_BITS;
  localparam int SumBits = Grows && most(OfSumBits) > TermBits ? most(OfSumBits) : TermBits;

  // ---- The chosen ring ----

  logic [$clog2(RINGS+1)-1:0] latched;
  logic [RINGS-1:0] chosen;
  logic [Q_BITS:0] q;
  logic [CountBits-1:0] last_load, last_compute, last_read;
  logic [BETA-1:0] in_last_block;

  always_comb begin
    {q, last_load, last_compute, last_read, in_last_block} = 0;
    for (int r = 0; r < RINGS; r++) begin
      chosen[r] = RINGS == 1 || 32'(latched) == r;
      if (chosen[r]) begin
        q = Q[32*r+:Q_BITS+1];
        last_load = CountBits'((N[32*r+:32] - 1) / ALPHA);
        last_compute = CountBits'((N[32*r+:32] - 1) / BETA);
        last_read = CountBits'((N[32*r+:32] - 1) / GAMMA);
        in_last_block = {BETA{1'b1}} >> (BETA - 1 - (N[32*r+:32] - 1) % BETA);
      end
    end
  end

  // ---- Control ----

  logic [CountBits-1:0] block;
  logic phase_ends, free;
  assign phase_ends = block == (loading ? last_load : computing ? last_compute : last_read);
  assign free = !loading && !computing && (!reading || phase_ends);

  always_ff @(posedge clock) begin
    block <= free || phase_ends ? 0 : block + 1;
    if (free) latched <= ring;
    if (reset) {loading, computing, reading} <= 0;
    else if (free) {loading, computing, reading} <= {start, 2'b00};
    else if (phase_ends) {loading, computing, reading} <= {1'b0, loading, computing};
  end

  // ---- Datapath ----

  logic [BETA*Units*CellBits-1:0] shifted;
  xnet_lfsr #(
      .RINGS(RINGS),
      .KIND(KIND),
      .N(N),
      .UNITS(Units),
      .A_BITS(A_BITS),
      .BITS(CellBits),
      .ALPHA(ALPHA),
      .BETA(BETA)
  ) lfsr (
      .clock(clock),
      .chosen(chosen),
      .loading(loading),
      .a(a),
      .shifted(shifted)
  );

  localparam int TableBits = 2 * Multiples * TermBits;
  logic [BETA*TableBits-1:0] multiples;
  for (genvar lane = 0; lane < BETA; lane++) begin : g_multiples
    xnet_multiples #(
        .MOST(Multiples),
        .Q_BITS(Q_BITS),
        .BITS(TermBits),
        .REDUCES(Reduces)
    ) of_b (
        .q(q),
        .b(phase_ends && !in_last_block[lane] ? {Q_BITS{1'b0}} : b[lane*Q_BITS+:Q_BITS]),
        .multiples(multiples[lane*TableBits+:TableBits])
    );
  end

  logic [SumBits-1:0] sums[Units+GAMMA];
  for (genvar i = 0; i < Units; i++) begin : g_unit
    logic [BETA*CellBits-1:0] own;
    for (genvar lane = 0; lane < BETA; lane++) begin : g_lane
      assign own[lane*CellBits+:CellBits] = shifted[(lane*Units+i)*CellBits+:CellBits];
    end
    xnet_mac #(
        .BETA(BETA),
        .MOST(Multiples),
        .A_BITS(CellBits),
        .Q_BITS(Q_BITS),
        .TERM_BITS(TermBits),
        .BITS(SumBits),
        .REDUCES(Reduces),
        .ONLY_Q(RINGS == 1 ? Q[31:0] : 0)
    ) mac (
        .clock(clock),
        .clear(loading),
        .reading(reading),
        .q(q),
        .a(own),
        .multiples(multiples),
        .above(sums[i+GAMMA]),
        .sum(sums[i])
    );
  end

  for (genvar lane = 0; lane < GAMMA; lane++) begin : g_read
    assign sums[Units+lane] = 0;
    if (Grows) begin : g_barrett
      xnet_barrett #(
          .RINGS(RINGS),
          .Q(Q),
          .Q_BITS(Q_BITS),
          .BITS(SumBits)
      ) barrett (
          .chosen(chosen),
          .q(q),
          .sum(sums[lane]),
          .residue(c[lane*Q_BITS+:Q_BITS])
      );
    end else begin : g_truncate
      assign c[lane*Q_BITS+:Q_BITS] = Reduces ? sums[lane] : sums[lane] & q[Q_BITS-1:0] - 1'b1;
    end
  end
endmodule
