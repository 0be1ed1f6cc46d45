#include "authoring/mutants.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <optional>

namespace memlab::runner {
namespace {

using MaybeCode = std::optional<std::string>;

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool mentions(const std::string& code, const Strings& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return code.contains(word); });
}

size_t closing_bracket(const std::string& code, size_t open) {
  const char closer = code[open] == '(' ? ')' : ']';
  int depth = 0;
  for (size_t i = open; i < code.size(); ++i) {
    if (code[i] == code[open]) ++depth;
    if (code[i] == closer && --depth == 0) return i;
  }
  return std::string::npos;
}

// A statement that is just a call of a barrier, a wait or a fence.
MaybeCode drop_sync(const std::string& code) {
  const std::string callee = code.starts_with("asm") ? code : code.substr(0, code.find('('));
  const bool is_call = code.ends_with(");") && !mentions(callee, {" = ", "return"});
  const std::string name = replace_all(callee, "async", "");
  if (is_call && mentions(name, {"sync", "barrier", "wait", "fence"})) return ";";
  return std::nullopt;
}

MaybeCode drop_guard(const std::string& code) {
  if (!code.starts_with("if (")) return std::nullopt;
  const size_t close = closing_bracket(code, code.find('('));
  if (close == std::string::npos ||
      !mentions(code.substr(0, close), {" < ", " <= ", " > ", " >= "})) {
    return std::nullopt;
  }
  const std::string rest = code.substr(close + 1);
  return (mentions(rest, {"return", "continue", "break"}) ? "if (false)" : "if (true)") + rest;
}

// Adds one to the line's first subscript. A bracket after two names in a row is a declaration's.
MaybeCode shift_index(const std::string& code) {
  if (mentions(code, {"__shared__", "asm", "\""})) return std::nullopt;
  for (size_t open = code.find('['); open != std::string::npos; open = code.find('[', open + 1)) {
    size_t name = open;
    while (name > 0 && is_name_character(code[name - 1])) --name;
    const std::string before = trim(code.substr(0, name));
    const bool declares = !before.empty() && is_name_character(before.back()) &&
                          !before.ends_with("return") && !before.ends_with("else");
    const size_t close = closing_bracket(code, open);
    if (name == open || declares || close == std::string::npos) continue;
    return code.substr(0, open + 1) + '(' + code.substr(open + 1, close - open - 1) + ") + 1" +
           code.substr(close);
  }
  return std::nullopt;
}

struct Mutation {
  const char* kind;
  MaybeCode (*apply)(const std::string&);
};

constexpr std::array kMutations{Mutation{"sync", drop_sync}, Mutation{"guard", drop_guard},
                                Mutation{"index", shift_index}};

}  // namespace

std::vector<Mutant> mutants_of(const Strings& frame, const Strings& fillings) {
  Strings lines;
  std::vector<bool> in_gap;
  for (size_t i = 0; i < frame.size() + fillings.size(); ++i) {
    append(lines, split_lines(i % 2 == 0 ? frame[i / 2] : fillings[i / 2]));
    in_gap.resize(lines.size(), i % 2 == 1);
  }

  std::multimap<std::pair<bool, int>, Mutant> ranked;
  for (const auto& [kind, apply] : kMutations) {
    std::map<bool, int> seen;
    for (size_t i = 0; i < lines.size(); ++i) {
      const MaybeCode changed = apply(trim(lines[i].substr(0, lines[i].find("//"))));
      if (!changed) continue;
      Strings mutated = lines;
      mutated[i] = *changed;
      ranked.emplace(std::pair(!in_gap[i], seen[in_gap[i]]++),
                     Mutant{kind, trim(lines[i]), join(mutated, "\n") + '\n'});
    }
  }
  std::vector<Mutant> mutants;
  for (const auto& [rank, mutant] : ranked) mutants.push_back(mutant);
  return mutants;
}

}  // namespace memlab::runner
