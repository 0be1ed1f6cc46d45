#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cstdint>
#include <sstream>

namespace memlab::runner {

void append(Strings& list, const Strings& more) {
  list.insert(list.end(), more.begin(), more.end());
}

std::string join(const Strings& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

Strings split_lines(const std::string& text) {
  Strings lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(kSpace) + 1 - first));
}

std::string lower(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string repeat(std::string_view text, size_t count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string count_of(size_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", count, plural);
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string wrap(const std::string& text, const std::string& indent) {
  constexpr size_t kColumns = 79;
  const size_t room = kColumns - indent.size();
  std::string wrapped;
  for (std::string line : split_lines(text)) {
    while (line.size() > room) {
      size_t space = line.rfind(' ', room);
      if (space == std::string::npos) space = line.find(' ');
      if (space == std::string::npos) break;
      wrapped += indent + line.substr(0, space) + '\n';
      line.erase(0, space + 1);
    }
    wrapped += indent + line + '\n';
  }
  return wrapped;
}

std::string first_lines(const std::string& text, size_t count) {
  constexpr size_t kLongestLine = 400;
  const Strings lines = split_lines(text);
  std::string kept;
  for (size_t i = 0; i < std::min(count, lines.size()); ++i) {
    kept += lines[i].substr(0, kLongestLine) + (lines[i].size() > kLongestLine ? "...\n" : "\n");
  }
  if (lines.size() > count) kept += "... and " + count_of(lines.size() - count, "more line") + '\n';
  return kept;
}

std::string digest(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;  // 64-bit FNV-1a.
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

}  // namespace memlab::runner
