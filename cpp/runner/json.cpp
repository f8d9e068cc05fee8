#include "runner/json.h"

#include <cstdio>

#include "runner/text.h"

namespace optest::runner {
namespace {

std::string joined(const Items& items, const char* separator) {
  std::string json;
  for (const auto& item : items) json.append(json.empty() ? "" : separator).append(item);
  return json;
}

}  // namespace

std::string json_string(std::string_view bytes) {
  std::string json = "\"";
  for (const char letter : valid_utf8(bytes)) {
    if (letter == '"' || letter == '\\') {
      json += {'\\', letter};
    } else if (letter == '\n') {
      json += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      char escape[7];
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(letter));
      json += escape;
    } else {
      json += letter;
    }
  }
  return json + '"';
}

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string member(std::string_view key, const std::string& json) {
  return json_string(key) + ": " + json;
}

std::string json_object(const Items& members, const char* separator) {
  return '{' + joined(members, separator) + '}';
}

std::string json_array(const Items& items, const char* separator) {
  return '[' + joined(items, separator) + ']';
}

}  // namespace optest::runner
