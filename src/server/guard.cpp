#include "server/guard.hpp"

#include <random>

#include "core/numbers.hpp"
#include "server/route.hpp"

namespace terrane {
namespace {

/// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

}  // namespace

Guard::Guard() {
  std::random_device system("/dev/urandom");
  for (int i = 0; i < 4; ++i) token += fmt::format("{:08x}", system());
}

void Guard::check_sender(const Header& header) const {
  const std::string host = lower_case(header("Host"));
  const std::string at_port = port == 80 ? "" : fmt::format(":{}", port);
  if (host != "127.0.0.1" + at_port && host != "localhost" + at_port)
    throw Refusal(403, fmt::format("the Host must be 127.0.0.1{0} or localhost{0}", at_port));
  const std::string origin = header("Origin");
  if (!origin.empty() && origin != "http://" + host)
    throw Refusal(403, "pages from other origins may not use Terrane");
}

void Guard::check_token(const Header& header, const std::string& parameter) const {
  if (is_same_secret(header("Authorization"), "Bearer " + token) ||
      is_same_secret(parameter, token))
    return;
  throw Refusal(401, "the token is missing or old; `terrane edit` prints it in its address");
}

void Guard::check_body(const Header& header, std::size_t most_bytes) {
  if (!header("Transfer-Encoding").empty() || !header("Content-Encoding").empty())
    throw Refusal(411, "a body needs a Content-Length, and must not be chunked or compressed");
  const std::string length = header("Content-Length");
  // Digits alone, as the library and we might read anything else differently.
  if (length.find_first_not_of("0123456789") != std::string::npos)
    throw Refusal(400, "Content-Length must be a whole number");
  if (parse_number(length, "Content-Length") > static_cast<double>(most_bytes)) {
    throw Refusal(413, fmt::format("the body is {:.20} bytes, but this route takes at most {}",
                                   length, most_bytes));
  }
}

}  // namespace terrane
