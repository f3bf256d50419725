// The feedback register, which holds a and multiplies it by x^BETA in each cycle. The cells past the
// chosen ring's n - 1 hold nothing of use.
module xnet_lfsr #(
    parameter int RINGS = 1,
    parameter logic [32*RINGS-1:0] KIND = 0,
    parameter logic [32*RINGS-1:0] N = 2,
    parameter int UNITS = 2,
    parameter int A_BITS = 2,
    parameter int BITS = 2,
    parameter int ALPHA = 1,
    parameter int BETA = 1
) (
    input logic clock,
    input logic [RINGS-1:0] chosen,
    input logic loading,
    input logic [ALPHA*A_BITS-1:0] a,
    output logic [BETA*UNITS*BITS-1:0] shifted  // a, x a, and so on
);
  localparam int Width = UNITS * BITS;

  function automatic logic [Width-1:0] times_x(input logic [Width-1:0] cells,
                                               input logic [RINGS-1:0] rings);
    logic [BITS-1:0] to_one, to_x;
    to_one = 0;
    to_x = 0;
    for (int r = 0; r < RINGS; r++) begin
      if (rings[r]) begin
        to_one = cells[(N[32*r+:32]-1)*BITS+:BITS];
        if (KIND[32*r+:32] == 2) to_x = to_one;
        if (KIND[32*r+:32] == 1) to_one = -to_one;
      end
    end
    times_x = cells << BITS;
    times_x[0+:BITS] = to_one;
    times_x[BITS+:BITS] = cells[0+:BITS] + to_x;
  endfunction

  logic [Width-1:0] cells_now, cells_next;

  always_comb begin
    cells_next = cells_now;
    for (int lane = 0; lane < BETA; lane++) begin
      shifted[lane*Width+:Width] = cells_next;
      cells_next = times_x(cells_next, chosen);
    end
    if (loading) begin
      cells_next = cells_now << ALPHA * BITS;
      for (int i = 0; i < ALPHA; i++) cells_next[i*BITS+:BITS] = BITS'($signed(a[i*A_BITS+:A_BITS]));
    end
  end

  always_ff @(posedge clock) cells_now <= cells_next;
endmodule
