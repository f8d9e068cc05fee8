// Writes JSON. Each function returns JSON text, and the last three take it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optest::runner {

using Items = std::vector<std::string>;

std::string json_string(std::string_view bytes);
std::string json_bool(bool value);
std::string string_or_null(const std::string& text);

std::string member(std::string_view key, const std::string& json);
std::string json_object(const Items& members, const char* separator = ", ");
std::string json_array(const Items& items, const char* separator = ", ");

}  // namespace optest::runner
