#include "world/backups.hpp"

#include <fmt/chrono.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <set>

#include "core/error.hpp"
#include "core/output_file.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono;

constexpr minutes kInterval{10};
constexpr std::size_t kKept = 5;  // of the newest, and of days, of months and of replaced worlds
constexpr std::uintmax_t kMostBytes = 1'000'000'000;
constexpr const char* kTimeFormat = "%Y-%m-%dT%H%M%SZ";

fs::path folder_of(const fs::path& world) {
  std::error_code absent;
  return fs::weakly_canonical(world, absent) += "-backups";
}

std::string name_of(Moment made, bool is_of_replaced) {
  return fmt::format(fmt::runtime(fmt::format("{{:{}}}{{}}.terrane", kTimeFormat)),
                     fmt::gmtime(system_clock::to_time_t(made)), is_of_replaced ? "-replaced" : "");
}

/// `newest` stays even if a wrong clock has dated others later.
void thin_out(const fs::path& world, const fs::path& newest) {
  std::set<Moment> latest;
  std::set<Moment> replaced;
  std::set<sys_days> dates;
  std::set<year_month> calendar_months;
  const auto joins = [](auto& kept, auto when) {
    return kept.size() < kKept && kept.insert(when).second;
  };
  std::uintmax_t bytes = 0;
  int count = 0;
  for (const Backup& backup : backups_of(world)) {
    const year_month_day date = floor<days>(backup.made);
    const std::array reasons =
        backup.is_of_replaced ? std::array{joins(replaced, backup.made), false, false}
                              : std::array{joins(latest, backup.made), joins(dates, sys_days(date)),
                                           joins(calendar_months, date.year() / date.month())};
    std::error_code gone;  // another program may be thinning too
    const std::uintmax_t size = fs::file_size(backup.path, gone);
    const bool fits = count < 2 || bytes + size <= kMostBytes;
    if (gone) continue;
    if (backup.path == newest || (std::ranges::count(reasons, true) > 0 && fits)) {
      bytes += size;
      ++count;
    } else {
      fs::remove(backup.path, gone);
    }
  }
}

}  // namespace

std::vector<Backup> backups_of(const fs::path& world) {
  std::vector<Backup> backups;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_of(world), absent)) {
    const std::string name = entry.path().filename();
    std::tm time{};
    if (strptime(name.c_str(), kTimeFormat, &time) == nullptr) continue;
    const Moment made{seconds(timegm(&time))};
    for (const bool is_of_replaced : {false, true}) {
      if (name == name_of(made, is_of_replaced) &&
          fs::is_regular_file(entry.symlink_status(absent)))
        backups.push_back({entry.path(), made, is_of_replaced});
    }
  }
  std::ranges::sort(backups, std::greater<>(), &Backup::path);
  return backups;
}

bool keeps_backups() {
  const char* wish = std::getenv("TERRANE_BACKUPS");  // NOLINT(concurrency-mt-unsafe): never set
  return wish == nullptr || std::string_view(wish) != "off";
}

bool is_backup_due(const fs::path& world, Moment now) {
  for (const Backup& backup : backups_of(world)) {
    if (backup.made <= now + minutes(1))
      return backup.is_of_replaced || now - backup.made >= kInterval;
  }
  return true;
}

void back_up(const fs::path& world, std::string_view bytes, Moment now, bool is_replaced) {
  const fs::path folder = folder_of(world);
  std::error_code error;
  fs::create_directory(folder, error);
  if (!fs::is_directory(fs::symlink_status(folder, error)))
    throw SystemError("cannot keep a backup in {}", folder.string());
  // Each has a second to itself, which keeps their order. A name that is taken may also be a link.
  const auto is_taken = [&](bool is_of_replaced) {
    return fs::exists(fs::symlink_status(folder / name_of(now, is_of_replaced), error));
  };
  while (is_taken(false) || is_taken(true)) ++now;
  const fs::path path = folder / name_of(now, is_replaced);
  OutputFile file(path);
  // A world that others may not read stays so.
  fchmod(file.descriptor(),
         static_cast<mode_t>(fs::status(world, error).permissions() & fs::perms(0666)));
  file.write(bytes.data(), bytes.size());
  file.sync();
  file.commit();
  thin_out(world, path);
}

void set_backups_aside(const fs::path& world) {
  const std::vector<Backup> backups = backups_of(world);
  if (!backups.empty() && !backups[0].is_of_replaced)
    fs::rename(backups[0].path, folder_of(world) / name_of(backups[0].made, true));
}

}  // namespace terrane
