// The multiples of one coefficient of b, made once for all units: b, -b, 2b, -2b and so on.
module xnet_multiples #(
    parameter int MOST = 1,
    parameter int Q_BITS = 2,
    parameter int BITS = 2,
    parameter bit REDUCES = 0  // into [0, q), or else they are in two's complement
) (
    input logic [Q_BITS:0] q,
    input logic [Q_BITS-1:0] b,
    output logic [2*MOST*BITS-1:0] multiples
);
  logic [BITS:0] multiple;

  always_comb begin
    multiple = 0;
    for (int k = 0; k < MOST; k++) begin
      multiple = multiple + (BITS + 1)'(b);
      if (REDUCES && multiple >= (BITS + 1)'(q)) multiple = multiple - (BITS + 1)'(q);
      multiples[2*k*BITS+:BITS] = BITS'(multiple);
      multiples[(2*k+1)*BITS+:BITS] = (REDUCES && multiple != 0 ? BITS'(q) : 0) - BITS'(multiple);
    end
  end
endmodule
