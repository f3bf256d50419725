#include "workflows/jobs/key_plan.h"

#include "formats/encoding/base64.h"

namespace latcrypt::workflows {

struct JobsOfKey {
  Tag tag;
  std::vector<Job*> jobs;
};

namespace {

// Keys are prepared one after another on this thread, while the engine expands one-time keys on
// every core or on the GPU. So a large batch prepares only keys that recur, and only so many,
// unless one serves enough jobs to repay it at once.
constexpr std::size_t smallest_large_batch = 16;
constexpr std::size_t most_preparations = 128;
constexpr std::size_t uses_that_repay = 8;

// Canonical base64 spells a key in one way only, so a known key need not even be decoded.
std::vector<JobsOfKey> group_by_key(std::span<Job* const> jobs) {
  std::vector<JobsOfKey> keys;
  std::unordered_map<Tag, std::size_t, Tag::Hash> places;
  const char* last_key = nullptr;  // jobs that name a key share its text
  std::size_t place = 0;
  for (Job* job : jobs) {
    if (std::exchange(last_key, job->key.data()) != job->key.data()) {
      const Tag tag =
          Tag::of(formats::bytes_of(job->key), reinterpret_cast<std::uintptr_t>(job->algorithm));
      place = places.try_emplace(tag, keys.size()).first->second;
      if (place == keys.size()) {
        keys.push_back({tag, {}});
      }
    }
    keys[place].jobs.push_back(job);
  }
  return keys;
}

}  // namespace

SecretBytes decode_key(const Job& job) {
  const formats::JobMember member = key_member_of(job.request.op);
  if (member == formats::JobMember::public_key) {
    if (formats::Bytes bytes; formats::decode_base64_vartime(job.key, bytes)) {
      return formats::copy_of<SecretBytes>(bytes);
    }
  } else if (auto bytes = formats::from_base64(job.key)) {
    return std::move(*bytes);
  }
  throw not_base64(member);
}

template <class Key>
KeyPlan<Key>::KeyPlan(std::span<Job* const> jobs, Cache<Key>& cache) {
  std::size_t preparations = 0;
  const auto worth_preparing = [&](const JobsOfKey& users) {
    return jobs.size() < smallest_large_batch || users.jobs.size() >= uses_that_repay ||
           ((cache.recurs(users.tag) || users.jobs.size() > 1) &&
            preparations++ < most_preparations);
  };
  for (const JobsOfKey& users : group_by_key(jobs)) {
    std::optional<Key> key = cache.find(users.tag);
    if (!key && !worth_preparing(users)) {
      one_time.insert(one_time.end(), users.jobs.begin(), users.jobs.end());
      continue;
    }
    Job& first = *users.jobs[0];
    if (!key) {
      attempt(first,
              [&] { key = cache.insert(users.tag, Key(*first.algorithm, decode_key(first))); });
    }
    for (Job* job : users.jobs) {
      if (key) {
        prepared.emplace_back(job, static_cast<std::uint32_t>(table.size()));
      } else {
        job->fail(first.reason);
      }
    }
    if (key) {
      table.push_back(*key);
    }
  }
}

template struct KeyPlan<SecretKey>;
template struct KeyPlan<PublicKey>;

}  // namespace latcrypt::workflows
