// Vector sets and their cases: joining prompts to their results, and answering them.
#include "lab/kat/acvp.h"

#include <map>
#include <set>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::lab::acvp {
namespace {

using formats::Json;
using formats::JsonLine;

// The server's files wrap the sets in an array, after an object about the protocol or the session.
std::vector<const Json*> vector_sets(const Json& document) {
  std::vector<const Json*> sets;
  const bool alone = document.type() != Json::Type::array;
  for (const Json& element : alone ? std::span(&document, 1) : document.array()) {
    if (alone || element.find("testGroups") != nullptr) {
      static_cast<void>(element.at("testGroups"));
      element.allow_only(
          {"vsId", "algorithm", "mode", "revision", "isSample", "showExpected", "testGroups"});
      sets.push_back(&element);
    } else {
      element.allow_only({"acvVersion", "time", "url", "vectorSetUrls"});
    }
  }
  return sets;
}

// Calls f(name, place). The name has the set's only if `several`.
template <class F>
void each_case(const std::vector<const Json*>& sets, bool several, F f) {
  for (const Json* set : sets) {
    const std::string prefix =
        several ? "vsId " + std::to_string(set->at("vsId").integer()) + " " : "";
    for (const Json& group : set->at("testGroups").array()) {
      for (const Json& test : group.at("tests").array()) {
        f(prefix + "tgId " + std::to_string(group.at("tgId").integer()) + " tcId " +
              std::to_string(test.at("tcId").integer()),
          Place{&test, &group, set});
      }
    }
  }
}

// Calls read(entry, place) for each case of the prompts, and names the case in what that throws.
template <class F>
std::vector<KatCase> read_prompts(const std::vector<const Json*>& sets, bool several, F read) {
  std::vector<KatCase> entries;
  std::set<std::string> seen;
  each_case(sets, several, [&](const std::string& name, Place place) {
    if (!seen.insert(name).second) {
      throw formats::refusal("two cases for " + name, "one");
    }
    try {
      read(entries.emplace_back(KatCase{name}), place);
    } catch (const NotRun& why) {
      entries.back() = {name, {}, nullptr, why.reason, why.failed};
    } catch (const formats::FormatError& error) {
      throw formats::FormatError(name + ": " + error.what(), error.hint());
    }
  });
  return entries;
}

void require_same_set(const Json& prompt, const Json& expected) {
  for (const std::string_view member : {"algorithm", "mode", "revision", "vsId"}) {
    const Json* ours = prompt.find(member);
    const Json* theirs = expected.find(member);
    if (ours != nullptr && theirs != nullptr && !same_value(*ours, *theirs)) {
      throw formats::refusal("expected results for another " + formats::quote(member),
                             "those of this prompt");
    }
  }
}

Answer known_answer(const Json& value) {
  if (value.name() != "resultsArray") {
    return value.name() == "testPassed" ? Answer(value.boolean()) : Answer(value.hex());
  }
  Checkpoints digests;
  for (const Json& checkpoint : value.array()) {
    checkpoint.allow_only({"md", "outLen"});
    digests.push_back(checkpoint.at("md").hex());
    if (const Json* length = checkpoint.find("outLen");
        length != nullptr && length->integer() != 8 * digests.back().size()) {
      throw NotRun{R"("outLen" differs in "resultsArray")", true};
    }
  }
  return digests;
}

checks::Check judge(const Question& question, Case& test) {
  std::vector<Answer> known(question.members.size());
  std::ranges::transform(question.members, known.begin(), [&](std::string_view member) {
    return known_answer(test.answer(member));
  });
  return [question, known](checks::Replay& replay) {
    const std::vector<Answer> made = question.solve(replay);
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (made[i] != known[i]) {
        fail_field(question.members[i]);
      }
    }
    const bool* verdict = std::get_if<bool>(known.data());
    const bool is_bad_key = verdict != nullptr && !*verdict && question.algorithm != nullptr &&
                            question.algorithm->kind == "kem";
    if (question.check_other_keys && !is_bad_key) {  // which has no other half
      question.check_other_keys();
    }
  };
}

void add_answer(JsonLine& test, std::string_view member, const Answer& answer) {
  if (const auto* digests = std::get_if<Checkpoints>(&answer)) {
    std::vector<JsonLine> checkpoints(digests->size());
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
      checkpoints[i]
          .string("md", upper_hex((*digests)[i]))
          .integer("outLen", 8 * (*digests)[i].size());
    }
    test.objects(member, checkpoints);
  } else if (const bool* verdict = std::get_if<bool>(&answer)) {
    test.boolean(member, *verdict);
  } else {
    test.string(member, upper_hex(std::get<formats::Bytes>(answer)));
  }
}

}  // namespace

std::vector<KatCase> read(const Json& prompts, const Json* expected, const Given& given) {
  const std::vector<const Json*> sets = vector_sets(prompts);
  const std::vector<const Json*> results =
      expected != nullptr ? vector_sets(*expected) : std::vector<const Json*>();
  const bool several = sets.size() > 1 || results.size() > 1;
  std::multimap<std::string, Place> answers;
  each_case(results, several,
            [&](const std::string& name, Place place) { answers.emplace(name, place); });
  std::vector<KatCase> entries = read_prompts(sets, several, [&](KatCase& entry, Place place) {
    const std::size_t count = answers.count(entry.name);
    const Place answer = count != 0 ? answers.find(entry.name)->second : Place{};
    answers.erase(entry.name);
    if (expected != nullptr && count != 1) {
      throw NotRun{count == 0 ? "the expected results lack it" : "the expected results repeat it",
                   true};
    }
    require_same_set(*place.set, count != 0 ? *answer.set : *place.set);
    Case test(place, answer);
    const Question question = read_question(*place.set, test, given);
    entry.check = judge(question, test);
    entry.algorithm = question.algorithm;
    test.finish();
  });
  for (const auto& [name, unused] : answers) {
    entries.push_back({name, {}, nullptr, "the prompt lacks it", true});
  }
  return entries;
}

Responder::Responder(const Json& prompts, const Given& given) : prompts_(prompts) {
  const std::vector<const Json*> sets = vector_sets(prompts);
  cases_ = read_prompts(sets, sets.size() > 1, [&](KatCase& entry, Place place) {
    Case test(place, {});
    const Question question = read_question(*place.set, test, given);
    for (const std::string_view member : question.members) {
      test.find_input(member);  // an internal projection's own answers are not copied
    }
    test.finish();
    JsonLine& answer = answers_.emplace_back().integer("tcId", place.test->at("tcId").integer());
    entry.check = [question, &answer](checks::Replay& replay) {
      const std::vector<Answer> made = question.solve(replay);
      for (std::size_t i = 0; i < made.size(); ++i) {
        add_answer(answer, question.members[i], made[i]);
      }
    };
  });
}

std::string Responder::response() const {
  auto answer = answers_.begin();
  const auto answer_set = [&](const Json& prompt) {
    JsonLine set;
    for (const Json& member : prompt.members()) {
      if (member.type() == Json::Type::string) {
        set.string(member.name(), member.string());
      } else if (member.name() == "vsId") {
        set.integer(member.name(), member.integer());
      }
    }
    std::vector<JsonLine> groups;
    for (const Json& group : prompt.find("testGroups") != nullptr ? prompt.at("testGroups").array()
                                                                  : std::span<const Json>()) {
      const auto first = std::exchange(answer, answer + std::ssize(group.at("tests").array()));
      groups.emplace_back()
          .integer("tgId", group.at("tgId").integer())
          .objects("tests", std::vector(first, answer));
    }
    return (prompt.find("testGroups") != nullptr ? set.objects("testGroups", groups) : set).text();
  };
  if (prompts_.type() != Json::Type::array) {
    return answer_set(prompts_) + "\n";
  }
  std::string text;
  for (const Json& element : prompts_.array()) {
    text.append(text.empty() ? "[" : ",\n").append(answer_set(element));
  }
  return text + "]\n";
}

}  // namespace latcrypt::lab::acvp
