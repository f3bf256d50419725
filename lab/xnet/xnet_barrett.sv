// From a sum in two's complement to its residue: by truncation for a power of two, and otherwise by
// Barrett's reduction.
module xnet_barrett #(
    parameter int RINGS = 1,
    parameter logic [32*RINGS-1:0] Q = 3,
    parameter int Q_BITS = 2,
    parameter int BITS = 4
) (
    input logic [RINGS-1:0] chosen,
    input logic [Q_BITS:0] q,
    input logic [BITS-1:0] sum,
    output logic [Q_BITS-1:0] residue
);
  localparam int K = BITS + 1;

  // With `lift`, a multiple of q, the value is in [0, 2^K). The reciprocal is less than 1 short of
  // 2^K / q, so the quotient is at most 1 short.
  logic [K-1:0] lift, reciprocal, value;
  logic [Q_BITS:0] quotient, rest;
  logic truncates;

  always_comb begin
    {lift, reciprocal, truncates} = 0;
    for (int r = 0; r < RINGS; r++) begin
      if (chosen[r]) begin
        lift = K'(((64'd1 << BITS - 1) / 64'(Q[32*r+:32]) + 1) * Q[32*r+:32]);
        reciprocal = K'((64'd1 << K) / 64'(Q[32*r+:32]));
        truncates = (Q[32*r+:32] & (Q[32*r+:32] - 1)) == 0;
      end
    end
    value = {sum[BITS-1], sum} + lift;
    quotient = (Q_BITS + 1)'((2 * K)'(value) * reciprocal >> K);
    rest = value[Q_BITS:0] - quotient * q;
    residue = truncates ? sum[Q_BITS-1:0] & q[Q_BITS-1:0] - 1'b1 : Q_BITS'(rest >= q ? rest - q : rest);
  end
endmodule
