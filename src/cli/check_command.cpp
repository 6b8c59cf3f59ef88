// `terrane check`: verifies a world file, and rescues what is left of a damaged one.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/print.hpp"
#include "world/backups.hpp"
#include "world/rescue.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using Report = nlohmann::ordered_json;

/// Empty for a sound file.
std::string damage_of(const std::string& world) {
  try {
    WorldFile(world).check_all();
    return "";
  } catch (const DamagedFileError& error) {
    return error.cause();
  }
}

Report report_of(Rescue& rescued) {
  Report report{{"backups_used", Report::array()},
                {"losses", rescued.losses},
                {"broken_steps", rescued.broken_steps},
                {"has_history", rescued.has_history}};
  for (const auto& path : rescued.backups) report["backups_used"].push_back(path.string());
  if (rescued.has_history) return report;
  report["losses"].push_back(
      fmt::format("No step can be undone. What is left: {} marks, and {} objects and other items.",
                  rescued.world.number("SELECT count(*) FROM marks"),
                  rescued.world.number("SELECT count(*) FROM items")));
  return report;
}

std::string text_of(const std::string& world, const Report& report) {
  const auto lines = [](const Report& list) {
    std::string text;
    for (const std::string line : list) text += "  " + line + '\n';
    return text;
  };
  std::string text = report["sound"] ? world + " is sound.\n"
                                     : fmt::format("{} is damaged: {}.\n", world,
                                                   report["damage"].get<std::string>());
  if (const Report rescued = report.value("rescue", Report()); !rescued.is_null()) {
    text += rescued["losses"].empty()
                ? "All of it can be rescued.\n"
                : "It can be rescued, with these losses:\n" + lines(rescued["losses"]);
    if (!rescued["backups_used"].empty())
      text += "Gaps are filled from:\n" + lines(rescued["backups_used"]);
  }
  return text + (report["backups"].empty() ? "It has no backups.\n"
                                           : "Its backups:\n" + lines(report["backups"]));
}

}  // namespace

void run_check(const Request& request) {
  // Before the report, which would promise a rescue that is then refused.
  if (std::error_code unreadable; std::filesystem::exists(request.output, unreadable))
    throw InputError("{} exists already; choose another name", request.output);
  const std::string damage = damage_of(request.world);
  Report report{{"sound", damage.empty()}, {"backups", Report::array()}};
  for (const Backup& backup : backups_of(request.world))
    report["backups"].push_back(backup.path.string());
  if (!damage.empty()) report["damage"] = damage;
  std::optional<Rescue> rescued = damage.empty() ? std::nullopt : rescue(request.world);
  if (rescued) report["rescue"] = report_of(*rescued);
  print(request.json ? report.dump(2, ' ', false, Report::error_handler_t::replace) + '\n'
                     : text_of(request.world, report));
  if (damage.empty()) {
    if (!request.output.empty()) WorldFile(request.world).save_copy(request.output);
    return;
  }
  if (!rescued) throw InputError("nothing of a world is left in {}", request.world);
  if (request.output.empty())
    throw InputError("add --rescue NEW.terrane to write what is left of {}", request.world);
  save_world(request.output, rescued->world);
  fmt::print(stderr, "Wrote {}; {} is as it was\n", request.output, request.world);
}

}  // namespace terrane
