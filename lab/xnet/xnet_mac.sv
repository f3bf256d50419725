// One multiply-accumulate unit. It has no multiplier: its coefficient of a selects a multiple of b.
module xnet_mac #(
    parameter int BETA = 1,
    parameter int MOST = 1,
    parameter int A_BITS = 2,
    parameter int Q_BITS = 2,
    parameter int TERM_BITS = 2,
    parameter int BITS = 2,
    parameter bit REDUCES = 0,
    parameter int ONLY_Q = 0  // in a tailored design, so that a unit that is synthesized alone knows it
) (
    input logic clock,
    input logic clear,
    input logic reading,
    input logic [Q_BITS:0] q,
    input logic [BETA*A_BITS-1:0] a,
    input logic [BETA*2*MOST*TERM_BITS-1:0] multiples,
    input logic [BITS-1:0] above,  // which moves down while the sums are read
    output logic [BITS-1:0] sum
);
  logic [TERM_BITS-1:0] term;
  logic [BITS:0] total, less_q;

  always_comb begin
    total = {1'b0, sum};
    for (int lane = 0; lane < BETA; lane++) begin
      term = 0;
      for (int k = 0; k < 2 * MOST; k++) begin
        term = term | {TERM_BITS{a[lane*A_BITS+:A_BITS] == A_BITS'(k % 2 == 0 ? k / 2 + 1 : -(k / 2 + 1))}}
            & multiples[(lane*2*MOST+k)*TERM_BITS+:TERM_BITS];
      end
      total = total + {{(BITS + 1 - TERM_BITS) {!REDUCES && term[TERM_BITS-1]}}, term};
      less_q = total - (ONLY_Q != 0 ? (BITS + 1)'(ONLY_Q) : (BITS + 1)'(q));
      if (REDUCES && !less_q[BITS]) total = less_q;
    end
  end

  always_ff @(posedge clock) begin
    if (clear) sum <= 0;
    else sum <= reading ? above : total[BITS-1:0];
  end
endmodule
