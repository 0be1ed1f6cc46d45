#include "core/print.hpp"

#include <cstdio>
#include <string_view>

namespace memlab::sim {
namespace {

template <class Value>
std::string format_one(const std::string& conversion, Value value) {
  std::string text(std::snprintf(nullptr, 0, conversion.c_str(), value), ' ');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

}  // namespace

std::string format_printf(const std::string& format, std::span<const Word> arguments,
                          const std::function<std::string(Word)>& read_string) {
  size_t used = 0;
  const auto next = [&] { return used < arguments.size() ? arguments[used++] : 0; };
  std::string text;
  for (size_t at = 0; at < format.size(); ++at) {
    const size_t end = format[at] == '%' ? format.find_first_not_of("-+ #.*0123456789hljzt", at + 1)
                                         : std::string::npos;
    if (end == std::string::npos) {
      text += format[at];
      continue;
    }
    std::string conversion;
    for (; at <= end; ++at) {
      conversion +=
          format[at] == '*' ? std::to_string(static_cast<int>(next())) : format.substr(at, 1);
    }
    at = end;
    const auto is_one_of = [&](std::string_view letters) { return letters.contains(format[end]); };
    if (is_one_of("aAeEfFgG")) {
      text += format_one(conversion, std::bit_cast<double>(next()));
    } else if (is_one_of("s")) {
      text += format_one(conversion, read_string(next()).c_str());
    } else if (is_one_of("cdiouxXp")) {
      const bool is_wide = conversion.find_first_of("ljztp") != std::string::npos;
      text += is_wide ? format_one(conversion, next())
                      : format_one(conversion, static_cast<int>(next()));
    } else {
      text += is_one_of("%") ? "%" : conversion;
    }
  }
  return text;
}

}  // namespace memlab::sim
