#include "core/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace terrane {

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    // Not std::tolower, which follows the locale of a program that uses the library.
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

double parse_number(std::string_view text, std::string_view place) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc() || end != digits.end() || !std::isfinite(value)) {
    throw InputError("{}: '{}' is not a number; write it like 12 or -0.5", place, text);
  }
  return value;
}

std::int64_t parse_whole(std::string_view text, double least, double most, std::string_view place) {
  const double number = parse_number(text, place);
  if (number < least || number > most || number != std::floor(number))
    throw InputError("{} is {}, but must be a whole number from {} to {}", place, number, least,
                     most);
  return static_cast<std::int64_t>(number);
}

std::vector<double> parse_numbers(std::string_view text, char separator, std::string_view form,
                                  std::string_view place) {
  if (std::ranges::count(text, separator) != std::ranges::count(form, separator)) {
    throw InputError("{} is '{}', but must be {}", place, text, form);
  }
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    numbers.push_back(parse_number(text.substr(start, end - start), place));
    start = end + 1;
  }
  return numbers;
}

}  // namespace terrane
