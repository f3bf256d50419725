// Writing the .rsp files of NIST's PQCgenKAT: a heading, and then records with a blank line after
// each.
#pragma once

#include "lab/kat/kat.h"

namespace latcrypt::lab {

struct RspRequest {
  formats::Bytes seed;
  formats::Bytes message{};
};

std::string rsp_heading(const Algorithm& algorithm);
std::vector<RspRequest> rsp_requests(const Algorithm& algorithm, std::size_t count);
// `first` is the number of the first.
std::string rsp_records(Engine& engine, const Algorithm& algorithm,
                        std::span<const RspRequest> requests, std::size_t first,
                        checks::DrbgPattern pattern);

// Whether the first record has the SHA-256 that is built in for it.
bool reproduces_published_digest(Engine& engine, const Algorithm& algorithm);

}  // namespace latcrypt::lab
