#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace memlab::runner {

using Strings = std::vector<std::string>;

using std::ranges::contains;

void append(Strings& list, const Strings& more);
std::string join(const Strings& parts, std::string_view separator = ", ");
Strings split_lines(const std::string& text);
std::string trim(std::string_view text);
std::string lower(std::string text);
std::string repeat(std::string_view text, size_t count);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// "1 sector", "2 sectors"; `plural` serves nouns that need more than an s.
std::string count_of(size_t count, std::string_view noun, std::string_view plural = {});

/// Breaks lines at spaces to fit 80 columns, starting each with `indent` and ending it.
std::string wrap(const std::string& text, const std::string& indent = "");

/// The first `count` lines, and a remark if there were more.
std::string first_lines(const std::string& text, size_t count);

/// Sixteen hex digits that stand for `text`. Workspaces store them, so the function never changes.
std::string digest(std::string_view text);

}  // namespace memlab::runner
