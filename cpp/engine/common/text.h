// Small operations on text that the engine's parts share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace optest {

// In JSON they are one string, with spaces between them.
struct Words : std::vector<std::string> {
  using vector::vector;
  bool has(std::string_view word) const { return std::find(begin(), end(), word) != end(); }
  void add(const std::string& word) {
    if (!has(word)) push_back(word);
  }
};

// The non-empty parts of the text, without the letters of `ends` around them.
Words split(std::string_view text, char separator, std::string_view ends = " \t\r\n");
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

std::string indented(std::string_view text, int spaces);

// "1 op", "1,204 ops".
std::string counted(int64_t count, std::string_view noun);
std::string with_commas(int64_t count);

// The shortest text that reads back as the number.
std::string decimal(double number);

// An error with "…" for its numbers, lists, dtypes, quoted words and names of ops, as `op`.
std::string without_particulars(const std::string& error, const std::string& op);

std::string shell_quoted(std::string_view word);

// "; the nearest is 'name'", or nothing where there are no names.
std::string nearest_hint(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace optest
