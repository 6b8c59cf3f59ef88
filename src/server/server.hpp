#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace terrane {

/// The editor's page and routes, for this machine alone.
class Server {
 public:
  /// Starts to answer. Port 0 is any free one. Without a port it takes the usual one if it can, so
  /// that a page left open finds the next run. Throws SystemError if a port that is given is taken.
  Server(const std::filesystem::path& folder, std::optional<int> port);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  /// Finishes the requests under way.
  ~Server();

  [[nodiscard]] int port() const;
  [[nodiscard]] const std::string& token() const;
  /// With the token, and a world's name unless that is empty.
  [[nodiscard]] std::string address(const std::string& world) const;

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace terrane
