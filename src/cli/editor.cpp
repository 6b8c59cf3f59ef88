// `terrane edit`: runs the server until it is told to stop.
#include <spawn.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "core/process.hpp"
#include "server/server.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

/// In a session of its own, so that Ctrl+C here does not close the browser too.
bool open_browser(std::string address) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  const int error = posix_spawnp(nullptr, words[0], nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  return error == 0;
}

}  // namespace

void run_edit(const Request& request) {
  // Threads inherit the mask, so the signals come only to the wait below.
  sigset_t stops;
  sigemptyset(&stops);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&stops, signal);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
  prepare_for_serving();

  std::filesystem::path world;
  if (!request.world.empty()) {
    load_world(request.world);  // so that a wrong file is refused here, and not in the browser
    world = std::filesystem::canonical(request.world);
    if (world.extension() != ".terrane")
      throw InputError("the editor opens names that end in .terrane; rename {}", world.string());
  }
  const Server server(world.empty() ? request.folder.value_or(".") : world.parent_path().string(),
                      request.port);
  const std::string address = server.address(world.stem());
  print(address + "\n");
  const bool is_opened = !request.no_browser && open_browser(address);
  fmt::print(
      stderr, "{} Every edit is saved as it is made; Ctrl+C stops.\n",
      is_opened ? "If no browser opens, go to that address." : "Open that address in a browser.");
  int signal = 0;
  sigwait(&stops, &signal);
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);  // a second one does not wait for requests
}

}  // namespace terrane
