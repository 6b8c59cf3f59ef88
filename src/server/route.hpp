// A route as its handler sees it, apart from HTTP's plumbing. docs/routes.md lists them all.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace terrane {

class Shelf;

/// Wrong input that has a status of its own, and not 400.
class Refusal : public InputError {
 public:
  Refusal(int code, std::string_view message) : InputError("{}", message), status(code) {}
  int status;
};

struct Call {
  Shelf& shelf;
  std::vector<std::string> parts;  ///< what stood for each * of the route's path
  const std::multimap<std::string, std::string>& query;
  const std::string& body;

  [[nodiscard]] std::optional<std::string> given(const std::string& key) const {
    const auto found = query.find(key);
    return found == query.end() ? std::nullopt : std::optional(found->second);
  }
  [[nodiscard]] std::string required(const std::string& key) const {
    if (!query.contains(key)) throw InputError("the parameter {} is missing", key);
    return query.find(key)->second;
  }
  [[nodiscard]] bool flag(const std::string& key, bool usual) const {
    const std::string value = given(key).value_or(usual ? "1" : "0");
    if (value != "0" && value != "1")
      throw InputError("{} is '{:.40}', but must be 0 or 1", key, value);
    return value == "1";
  }
  [[nodiscard]] std::vector<std::string> all(const std::string& key) const {
    std::vector<std::string> values;
    for (auto [at, end] = query.equal_range(key); at != end; ++at) values.push_back(at->second);
    return values;
  }
};

/// The far end of a reply that is sent as it is made.
struct Listener {
  std::function<bool()> is_waiting;
  std::function<void(std::string_view)> send;
};

struct Reply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
  std::map<std::string, std::string> headers;
  std::function<void(const Listener&)> stream;  ///< in place of the body
};

constexpr const char* kBytesType = "application/octet-stream";

struct Route {
  std::string_view method;
  std::string_view path;  ///< after /api/
  Reply (*answer)(const Call&);
  std::size_t most_body_bytes = 0;
};

std::vector<Route> start_routes();
std::vector<Route> edit_routes();
std::vector<Route> map_routes();
std::vector<Route> chart_routes();
std::vector<Route> file_routes();

}  // namespace terrane
