#include "server/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <ranges>
#include <thread>

#include "core/embedded.hpp"
#include "server/guard.hpp"
#include "server/json.hpp"
#include "server/shelf.hpp"

namespace terrane {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 7473;
constexpr std::string_view kApi = "/api/";

struct Match {
  const Route* route;
  std::vector<std::string> parts;
};

std::vector<std::string> pieces_of(std::string_view text, char between = '/') {
  std::vector<std::string> pieces;
  for (const auto piece : std::views::split(text, between))
    pieces.emplace_back(piece.begin(), piece.end());
  return pieces;
}

/// The library's own reading drops a pair that is repeated, and cuts a value at its last `=`.
httplib::Params query_of(std::string_view target) {
  httplib::Params query;
  if (target.find('?') == std::string_view::npos) return query;
  for (const std::string& pair : pieces_of(target.substr(target.find('?') + 1), '&')) {
    const std::size_t key_size = std::min(pair.find('='), pair.size());
    query.emplace(
        httplib::detail::decode_url(pair.substr(0, key_size), true),
        httplib::detail::decode_url(pair.substr(std::min(key_size + 1, pair.size())), true));
  }
  return query;
}

Match match(const std::vector<Route>& routes, const httplib::Request& request) {
  const std::vector<std::string> given = pieces_of(request.path.substr(kApi.size()));
  for (const Route& route : routes) {
    Match found{&route, {}};
    const auto fits = [&](const std::string& wanted, const std::string& piece) {
      if (wanted == "*") found.parts.push_back(piece);
      return wanted == "*" || wanted == piece;
    };
    if (route.method == request.method && std::ranges::equal(pieces_of(route.path), given, fits))
      return found;
  }
  throw Refusal(404, fmt::format("there is no route {} {:.200}", request.method, request.path));
}

/// For the exception being handled.
Reply error_reply() {
  const auto reply = [](const std::exception& error, int status) {
    return json_reply({{"error", error.what()}}, status);
  };
  try {
    throw;
  } catch (const Refusal& error) {
    return reply(error, error.status);
  } catch (const InputError& error) {
    return reply(error, 400);
  } catch (const Json::exception& error) {
    return reply(error, 400);
  } catch (const std::exception& error) {
    return reply(error, 500);
  }
}

Reply page_reply(const httplib::Request& request) {
  const auto found = std::ranges::find(
      page_files(), request.path == "/" ? "/index.html" : request.path, &EmbeddedFile::path);
  if (found == page_files().end()) throw Refusal(404, "there is no such file");
  return {std::string(found->bytes), std::string(found->type)};
}

bool run_stream(const std::function<void(const Listener&)>& stream, httplib::DataSink& sink) {
  std::mutex socket;
  bool is_open = true;
  const auto is_waiting = [&] {
    const std::scoped_lock lock(socket);
    return is_open = is_open && sink.is_writable();
  };
  const auto send = [&](std::string_view bytes) {
    const std::scoped_lock lock(socket);
    is_open = is_open && sink.write(bytes.data(), bytes.size());
  };
  try {
    stream({is_waiting, send});
  } catch (const std::exception& error) {
    fmt::print(stderr, "terrane: {}\n", error.what());  // the status has been sent
    return false;
  }
  if (is_open) sink.done();
  return is_open;
}

void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  for (const auto& [key, value] : reply.headers) response.set_header(key, value);
  if (reply.stream) {
    return response.set_chunked_content_provider(
        reply.type, [stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
          return run_stream(stream, sink);
        });
  }
  response.set_header("Content-Type", reply.type);
  response.body = std::move(reply.body);
}

/// The request's body is unread, and would be taken for the next request. A provider that fails is
/// the one way to make cpp-httplib 0.11 close the connection.
void send_and_close(const Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Connection", "close");
  response.set_content_provider(
      reply.body.size(), reply.type,
      [body = reply.body](std::size_t, std::size_t, httplib::DataSink& sink) {
        sink.write(body.data(), body.size());
        return false;
      });
}

/// Takes out what would make cpp-httplib work against us: Brotli takes seconds, a body that is
/// called a form is cut at 8 kB, and one of no stated length is read without end.
void simplify(httplib::Request& request) {
  request.headers.erase("Accept-Encoding");
  request.headers.erase("Content-Type");
  request.ranges.clear();
  if (!request.has_header("Content-Length")) request.set_header("Content-Length", "0");
}

}  // namespace

class Server::Running {
 public:
  Running(const std::filesystem::path& folder, std::optional<int> port) : shelf_(folder) {
    for (const auto list : {start_routes, edit_routes, map_routes, chart_routes, file_routes})
      std::ranges::copy(list(), std::back_inserter(routes_));
    configure();
    guard.port = bind(port);
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();  // until then, `stop` would do nothing
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    http_.stop();
    thread_.join();
  }

  Guard guard;

 private:
  void configure() {
    // A thread stays with its connection, and a browser keeps six open for each of its profiles.
    http_.new_task_queue = [] { return new httplib::ThreadPool(64); };
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_max_count(1'000'000);
    http_.set_keep_alive_timeout(2);  // seconds; stopping waits so long for an idle connection
    http_.set_write_timeout(60);      // a busy page may be slow to read
    // The default would let a second server share the port.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    http_.set_default_headers(
        {{"Cache-Control", "no-store"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Content-Security-Policy",
          "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"}});
    http_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          // The library owns the request as a variable, and only lends it as a constant.
          return admit(const_cast<httplib::Request&>(request), response)
                     ? httplib::Server::HandlerResponse::Unhandled
                     : httplib::Server::HandlerResponse::Handled;
        });
    const auto answer = [this](const httplib::Request& request, httplib::Response& response) {
      send(reply_to(request), response);
    };
    http_.Get(".*", answer).Post(".*", answer).Put(".*", answer);
  }

  int bind(std::optional<int> port) {
    const int wanted = port.value_or(kUsualPort);
    if (wanted != 0 && http_.bind_to_port(kLoopback, wanted)) return wanted;
    const int found = port.value_or(0) == 0 ? http_.bind_to_any_port(kLoopback) : -1;
    if (found < 0) throw SystemError("cannot listen on port {}; --port chooses another", wanted);
    return found;
  }

  bool admit(httplib::Request& request, httplib::Response& response) const {
    simplify(request);
    const Guard::Header header = [&](const std::string& key) {
      return request.get_header_value(key);
    };
    try {
      guard.check_sender(header);
      const bool is_api = request.path.starts_with(kApi);
      const httplib::Params query = query_of(request.target);
      const auto token = query.find("token");
      if (is_api) guard.check_token(header, token == query.end() ? "" : token->second);
      Guard::check_body(header, is_api ? match(routes_, request).route->most_body_bytes : 0);
      return true;
    } catch (const std::exception&) {
      send_and_close(error_reply(), response);
      return false;
    }
  }

  Reply reply_to(const httplib::Request& request) {
    try {
      if (!request.path.starts_with(kApi)) return page_reply(request);
      const std::string folder = request.get_header_value("X-Folder");
      if (!folder.empty() && folder != shelf_.id())
        throw Refusal(
            412, "this run of Terrane keeps another folder's worlds; start it in the earlier one");
      Match found = match(routes_, request);
      return found.route->answer(
          {shelf_, std::move(found.parts), query_of(request.target), request.body});
    } catch (const std::exception&) {
      return error_reply();
    }
  }

  Shelf shelf_;
  std::vector<Route> routes_;
  httplib::Server http_;
  std::thread thread_;
};

Server::Server(const std::filesystem::path& folder, std::optional<int> port)
    : running_(std::make_unique<Running>(folder, port)) {}

Server::~Server() = default;

int Server::port() const { return running_->guard.port; }

const std::string& Server::token() const { return running_->guard.token; }

std::string Server::address(const std::string& world) const {
  return fmt::format(
      "http://{}:{}/?{}token={}", kLoopback, port(),
      world.empty() ? "" : httplib::append_query_params("", {{"world", world}}).substr(1) + "&",
      token());
}

}  // namespace terrane
