#include "workflows/certs/summary.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/support/console.h"

namespace latcrypt::workflows::certs {
namespace {

constexpr std::size_t most_names = 20'000;
constexpr std::size_t rows_shown = 20;

std::string column(std::string_view text) {
  constexpr std::size_t width = 10;
  return std::string(width - std::min(width, text.size()), ' ').append(text);
}

std::string column(std::uint64_t count) { return column(std::to_string(count)); }

}  // namespace

void Summary::Table::add(std::string_view name, Counts counts) {
  auto row = rows_.find(name);
  if (row == rows_.end() && rows_.size() < most_names) {
    row = rows_.emplace(name, Counts{}).first;
  }
  Counts& total = row != rows_.end() ? row->second : others_;
  total.all += counts.all;
  total.good += counts.good;
}

void Summary::Table::take(Table& part) {
  for (const auto& [name, counts] : part.rows_) {
    add(name, counts);
  }
  others_.all += part.others_.all;
  others_.good += part.others_.good;
  part = {};
}

void Summary::Table::print(std::string_view title) const {
  std::vector<std::pair<std::string_view, Counts>> rows(rows_.begin(), rows_.end());
  std::ranges::sort(rows, [](const auto& a, const auto& b) {
    return std::tie(b.second.all, a.first) < std::tie(a.second.all, b.first);
  });
  Counts others = others_;
  for (; rows.size() > rows_shown; rows.pop_back()) {
    others.all += rows.back().second.all;
    others.good += rows.back().second.good;
  }
  if (others.all != 0) {
    rows.emplace_back("all others", others);
  }
  if (!rows.empty()) {
    note(column("count").append(column("good")).append("  ").append(title));
  }
  for (const auto& [name, counts] : rows) {
    note(column(counts.all).append(column(counts.good)).append("  ").append(name));
  }
}

void Summary::count(Standing standing, std::string_view algorithm, std::string_view issuer) {
  count(standing);
  const Counts one{1, is_good(standing) ? 1U : 0U};
  by_algorithm_.add(algorithm, one);
  by_issuer_.add(issuer, one);
}

void Summary::take(Summary& part) {
  for (std::size_t i = 0; i < by_verdict_.size(); ++i) {
    by_verdict_[i] += std::exchange(part.by_verdict_[i], 0);
  }
  by_algorithm_.take(part.by_algorithm_);
  by_issuer_.take(part.by_issuer_);
}

void Summary::print() const {
  if (std::ranges::any_of(by_verdict_, std::identity())) {
    note(column("count").append("  verdict"));
  }
  for (std::size_t i = by_verdict_.size(); i-- > 0;) {
    if (by_verdict_[i] != 0) {
      note(column(by_verdict_[i]).append("  ").append(standing_names[i]));
    }
  }
  by_algorithm_.print("algorithm");
  by_issuer_.print("issuer");
}

}  // namespace latcrypt::workflows::certs
