// The commands that change a world file or tell of its edits. None of them computes the world.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "cli/read_text.hpp"
#include "exchange/edit_reports.hpp"
#include "exchange/item_reports.hpp"
#include "world/edits.hpp"
#include "world/world_file.hpp"

namespace terrane {

void run_apply(const Request& request) {
  WorldFile file(request.world);
  const Change change = file.apply(read_text(request.edits, kMostEditBytes));
  tell_of_backup(file.backup_trouble());
  try {
    print(fmt::format("[{}]\n", fmt::join(change.new_ids, ", ")));
  } catch (const SystemError& error) {
    throw SystemError("the edits are stored, but their ids are not shown: {}", error.what());
  }
}

void run_undo(const Request& request) {
  const std::optional<JournalStep> step = WorldFile(request.world).undo();
  if (!step) throw InputError("{} has nothing to undo", request.world);
  fmt::print(stderr, "Undid step {}: {}\n", step->number, harmless(step->summary));
}

void run_redo(const Request& request) {
  const std::optional<JournalStep> step = WorldFile(request.world).redo();
  if (!step) throw InputError("{} has nothing to redo", request.world);
  fmt::print(stderr, "Redid step {}: {}\n", step->number, harmless(step->summary));
}

void run_history(const Request& request) {
  print(history_report(WorldFile(request.world).history(), request.json));
}

void run_marks(const Request& request) {
  print(marks_report(load_world(request.world).marks, request.json));
}

void run_items(const Request& request) {
  print(items_report(WorldFile(request.world).items(), request.text, request.json));
}

void run_icons(const Request& request) { print(icons_report(request.text)); }

void run_styles(const Request& request) { print(styles_report(request.text)); }

void run_tools(const Request& request) { print(tools_report(request.json, true)); }

void run_upgrade(const Request& request) {
  WorldFile file(request.world);
  const std::vector<std::string> lines = pending_upgrades(file.recipe(), known_releases());
  if (lines.empty()) {
    return print(fmt::format("{} is up to date, at terrain version {} and brush revision {}\n",
                             request.world, kTerrainVersion, kBrushRevision));
  }
  print(fmt::format("{}\n", fmt::join(lines, "\n")));
  if (request.apply) file.apply(R"([{"op": "upgrade"}])");
  tell_of_backup(file.backup_trouble());
  fmt::print(stderr, "{}\n",
             request.apply ? "Upgraded; `terrane undo` takes it back"
                           : "Nothing was changed; add --apply to upgrade");
}

}  // namespace terrane
