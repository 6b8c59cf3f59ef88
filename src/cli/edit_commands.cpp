// The commands that change a world file or tell of its edits. None of them computes the world.
#include <fmt/format.h>

#include <system_error>

#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "exchange/edit_reports.hpp"
#include "world/edits.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

/// Stops just past the limit, as a pipe may never end.
std::string read_edits(const std::string& name) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> opened(
      name == "-" ? nullptr : std::fopen(name.c_str(), "rb"), close);
  std::FILE* file = name == "-" ? stdin : opened.get();
  std::string text;
  std::array<char, 1U << 16U> block{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0 &&
         text.size() <= kMostEditBytes) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  }
  if (file == nullptr || std::ferror(file) != 0)
    throw InputError("cannot read {}: {}", name, std::generic_category().message(errno));
  return text;
}

}  // namespace

void run_apply(const Request& request) {
  WorldFile file(request.world);
  const Change change = file.apply(read_edits(request.edits));
  try {
    print(fmt::format("[{}]\n", fmt::join(change.new_ids, ", ")));
  } catch (const SystemError& error) {
    throw SystemError("the edits are stored, but their ids are not shown: {}", error.what());
  }
}

void run_undo(const Request& request) {
  const std::optional<JournalStep> step = WorldFile(request.world).undo();
  if (!step) throw InputError("{} has nothing to undo", request.world);
  fmt::print(stderr, "Undid step {}: {}\n", step->number, step->summary);
}

void run_redo(const Request& request) {
  const std::optional<JournalStep> step = WorldFile(request.world).redo();
  if (!step) throw InputError("{} has nothing to redo", request.world);
  fmt::print(stderr, "Redid step {}: {}\n", step->number, step->summary);
}

void run_history(const Request& request) {
  print(history_report(WorldFile(request.world).history(), request.json));
}

void run_marks(const Request& request) {
  print(marks_report(load_world(request.world).marks, request.json));
}

void run_tools(const Request& request) { print(tools_report(request.json)); }

void run_upgrade(const Request& request) {
  WorldFile file(request.world);
  const std::vector<std::string> lines = pending_upgrades(file.recipe(), known_releases());
  if (lines.empty()) {
    return print(fmt::format("{} is up to date, at terrain version {} and brush revision {}\n",
                             request.world, kTerrainVersion, kBrushRevision));
  }
  print(fmt::format("{}\n", fmt::join(lines, "\n")));
  if (request.apply) file.apply(R"([{"op": "upgrade"}])");
  fmt::print(stderr, "{}\n",
             request.apply ? "Upgraded; `terrane undo` takes it back"
                           : "Nothing was changed; add --apply to upgrade");
}

}  // namespace terrane
