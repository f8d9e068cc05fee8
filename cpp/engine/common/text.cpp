#include "engine/common/text.h"

#include <charconv>
#include <numeric>
#include <regex>

namespace optest {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced =
          diagonal + (std::tolower(letter & 0xff) != std::tolower(to[i - 1] & 0xff));
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Words split(std::string_view text, char separator, std::string_view ends) {
  Words parts;
  while (!text.empty()) {
    const auto part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (const size_t first = part.find_first_not_of(ends); first != part.npos) {
      parts.emplace_back(part.substr(first, part.find_last_not_of(ends) + 1 - first));
    }
  }
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const auto& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string indented(std::string_view text, int spaces) {
  std::string result;
  for (const char letter : text.substr(0, text.find_last_not_of('\n') + 1)) {
    if (letter != '\n' && (result.empty() || result.back() == '\n')) result.append(spaces, ' ');
    result += letter;
  }
  return result;
}

std::string with_commas(int64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string counted(int64_t count, std::string_view noun) {
  return with_commas(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string decimal(double number) {
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), number).ptr};
}

std::string without_particulars(const std::string& error, const std::string& op) {
  static const std::regex kParticular(
      R"("[^"]*"|\B'[^']*'|\[[^\]]*\]|\w+::[\w.:<>]+|-?\b\w*\d[\w.]*|)"
      R"(\b(Complex)?(Float|Double|Half|Long|Int|Short|Char|Byte|Bool)\b|)"
      R"(\b((un)?signed |long |short )?(float|double|int|char|bool)\b)");
  const std::string name = op.substr(0, op.find('.'));
  std::string text = std::regex_replace(error, kParticular, "…");
  for (const std::string& spelling : {name + ":", name + "("}) {
    if (text.starts_with(spelling)) text.replace(0, name.size(), "…");
  }
  return text;
}

std::string shell_quoted(std::string_view word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("_-+./:,@").find(letter) != std::string::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string nearest_hint(std::string_view wrong, const std::vector<std::string>& names) {
  std::string hint;
  size_t least = SIZE_MAX;
  for (const auto& name : names) {
    if (const size_t distance = edit_distance(wrong.substr(0, 100), name); distance < least) {
      least = distance;
      hint = "; the nearest is '" + name + "'";
    }
  }
  return hint;
}

}  // namespace optest
