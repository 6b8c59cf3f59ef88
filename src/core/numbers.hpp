// Numbers as users type them, whatever the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace terrane {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// A finite number, or an InputError that names `place`.
double parse_number(std::string_view text, std::string_view place);

/// The same for a whole number within limits.
std::int64_t parse_whole(std::string_view text, double least, double most, std::string_view place);

/// As many numbers as `form` has parts, such as four for "WEST,SOUTH,EAST,NORTH".
std::vector<double> parse_numbers(std::string_view text, char separator, std::string_view form,
                                  std::string_view place);

}  // namespace terrane
