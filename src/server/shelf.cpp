#include "server/shelf.hpp"

#include "server/json.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostOpen = 3;
constexpr std::size_t kLongestWorldName = 200;  // bytes; leaves room for SQLite's "-journal"

/// A link is none, as it could lead out of the folder.
bool is_plain_file(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(fs::symlink_status(path, absent));
}

bool is_utf8(const Json& text) {
  return text.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
         text.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Shelf::Shelf(const fs::path& folder) {
  std::error_code absent;
  folder_ = fs::canonical(folder, absent);
  if (!fs::is_directory(folder_, absent))
    throw InputError("there is no folder {}", folder.string());
}

std::vector<Shelf::Entry> Shelf::worlds() const {
  std::vector<Entry> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const fs::path& path = entry.path();
    if (path.extension() != ".terrane" || !is_plain_file(path)) continue;
    const auto modified = std::chrono::file_clock::to_sys(fs::last_write_time(path));
    entries.push_back({path.stem(), modified.time_since_epoch() / std::chrono::seconds(1)});
  }
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return std::tie(b.modified_s, a.name) < std::tie(a.modified_s, b.name);
  });
  return entries;
}

fs::path Shelf::checked(const std::string& name) const {
  const auto is_unfit = [](unsigned char byte) {
    return byte < 0x20 || byte == 0x7f || byte == '/' || byte == '\\';
  };
  if (name.find_first_not_of('.') == std::string::npos || name.size() > kLongestWorldName ||
      std::ranges::any_of(name, is_unfit) || !is_utf8(name)) {
    throw InputError(
        "a world's name must be 1 to {} bytes of UTF-8, with no slash and more than dots",
        kLongestWorldName);
  }
  return folder_ / (name + ".terrane");
}

fs::path Shelf::path_of(const std::string& name) const {
  fs::path path = checked(name);
  if (!is_plain_file(path))
    throw Refusal(404, fmt::format("there is no world named '{}' in {}", name, folder_.string()));
  return path;
}

fs::path Shelf::new_path_of(const std::string& name) const {
  fs::path path = checked(name);
  std::error_code absent;
  if (fs::exists(fs::symlink_status(path, absent)))
    throw Refusal(409,
                  fmt::format("there is a world named '{}' already; choose another name", name));
  return path;
}

std::shared_ptr<OpenWorld> Shelf::open(const std::string& name) {
  const fs::path path = path_of(name);
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(open_, name, &decltype(open_)::value_type::first);
  if (found == open_.end()) {
    open_.emplace_front(name, std::make_shared<OpenWorld>(path));
  } else {
    open_.splice(open_.begin(), open_, found);
  }
  if (open_.size() > kMostOpen) open_.pop_back();
  return open_.front().second;
}

int Shelf::hold(HeightmapFile heightmap) {
  const std::scoped_lock lock(mutex_);
  heightmap_ = std::move(heightmap);
  return ++uploads_;
}

HeightmapFile Shelf::held(int number) {
  const std::scoped_lock lock(mutex_);
  if (number != uploads_ || uploads_ == 0)
    throw InputError("heightmap {} is no longer held; upload it again", number);
  return heightmap_;
}

}  // namespace terrane
