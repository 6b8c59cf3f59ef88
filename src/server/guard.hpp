// Who may ask. Any web page can send requests to a local port, and so can any user of the machine.
#pragma once

#include <functional>
#include <string>

namespace terrane {

/// Each check throws a Refusal.
struct Guard {
  /// A request's header by name, or "".
  using Header = std::function<std::string(const std::string&)>;

  Guard();

  /// The Host must be this machine's own name, against DNS rebinding, and any Origin the same.
  void check_sender(const Header& header) const;
  void check_token(const Header& header, const std::string& parameter) const;
  /// Before the body is read.
  static void check_body(const Header& header, std::size_t most_bytes);

  std::string token;  ///< 128 random bits, new for each run
  int port = 0;
};

}  // namespace terrane
