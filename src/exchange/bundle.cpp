#include "exchange/bundle.hpp"

#include <glib.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <random>
#include <set>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/output_file.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// Lists what a folder was given, so that a later bundle leaves no page of a secret behind.
constexpr const char* kContents = ".terrane-contents";

std::string taken(char* text) { return std::unique_ptr<char, void (*)(void*)>(text, g_free).get(); }

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) names.insert(entry.path().lexically_relative(folder));
  }
  return names;
}

bool stays_within(const fs::path& name) {
  return !name.empty() && name.is_relative() && std::ranges::count(name, fs::path("..")) == 0;
}

}  // namespace

Bundle::Bundle(const fs::path& path) : path_(fs::weakly_canonical(fs::absolute(path))) {
  if (!path_.has_filename()) path_ = path_.parent_path();
  if (!fs::is_directory(path_.parent_path()))
    throw InputError("cannot write {}: there is no folder {}", path.string(),
                     path_.parent_path().string());
  const bool is_zip = extension_of(path_) == ".zip";
  if (fs::exists(path_) && fs::is_directory(path_) == is_zip)
    throw InputError("cannot write {}: it is a {}", path.string(), is_zip ? "folder" : "file");
  if (!is_zip && fs::exists(path_) && !fs::is_empty(path_) && !fs::exists(path_ / kContents))
    throw InputError("{} holds other files; name a new or empty folder, or a .zip", path.string());
  draft_ = path_.parent_path() / fmt::format(".terrane-{:08x}.part", std::random_device()());
  fs::create_directory(draft_);
}

Bundle::~Bundle() {
  std::error_code absent;
  fs::remove_all(draft_, absent);
}

fs::path Bundle::place(const std::string& name) const {
  if (!stays_within(name)) throw std::logic_error("a bundle's file must lie within it: " + name);
  fs::create_directories((draft_ / name).parent_path());
  return draft_ / name;
}

void Bundle::write(const std::string& name, std::string_view bytes) const {
  save_bytes(place(name), bytes);
}

void Bundle::commit() const { extension_of(path_) == ".zip" ? pack() : move_into_folder(); }

// libzip, too, writes under a passing name.
void Bundle::pack() const {
  // Noon on 1 January 2000, so that the same content gives the same bytes. In MS-DOS's form, as
  // libzip would turn a time_t into local time.
  constexpr zip_uint16_t kTime = 12 << 11;
  constexpr zip_uint16_t kDate = (2000 - 1980) << 9 | 1 << 5 | 1;
  constexpr std::array<std::string_view, 3> kPacked{".png", ".jpg", ".webp"};
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(
      zip_open(path_.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!zip) throw SystemError("cannot write {}", path_.string());
  const auto check = [&](bool is_done) {
    if (!is_done) throw SystemError("cannot write {}: {}", path_.string(), zip_strerror(zip.get()));
  };
  for (const std::string& name : files_in(draft_)) {
    zip_source_t* source = zip_source_file(zip.get(), (draft_ / name).c_str(), 0, 0);
    check(source != nullptr);
    const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    check(index >= 0 && zip_file_set_dostime(zip.get(), index, kTime, kDate, 0) == 0);
    const bool is_packed = std::ranges::count(kPacked, extension_of(name)) > 0;
    check(zip_set_file_compression(zip.get(), index, is_packed ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                   2) == 0);
  }
  check(zip_close(zip.get()) == 0);
  std::ignore = zip.release();
}

void Bundle::move_into_folder() const {
  const std::set<std::string> names = files_in(draft_);
  std::set<std::string> earlier;
  std::ifstream list(path_ / kContents);
  for (std::string name; std::getline(list, name);) {
    if (stays_within(name)) earlier.insert(name);
  }
  std::string contents;
  for (const std::string& name : names) {
    if (!earlier.contains(name) && fs::exists(path_ / name))
      throw InputError("{} is in the way, and no earlier export wrote it", (path_ / name).string());
    contents += name + '\n';
  }
  for (const std::string& name : earlier) {
    std::error_code kept;  // a folder goes only once it is empty
    for (fs::path part = name; !part.empty() && !names.contains(name); part = part.parent_path())
      fs::remove(path_ / part, kept);
  }
  fs::create_directory(path_);
  save_bytes(path_ / kContents, contents);
  for (const std::string& name : names) {
    fs::create_directories((path_ / name).parent_path());
    fs::rename(draft_ / name, path_ / name);
  }
}

std::string safe_name(std::string_view text, std::string_view otherwise) {
  constexpr std::size_t kLongest = 60;
  std::string name;
  const std::string valid = taken(g_utf8_make_valid(std::string(text).c_str(), -1));
  for (const char letter :
       lower_case(taken(g_str_to_ascii(valid.c_str(), "C"))).substr(0, kLongest)) {
    if (g_ascii_isalnum(letter)) {
      name += letter;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? std::string(otherwise) : name;
}

std::string escaped_markup(std::string_view text) {
  const std::string valid = taken(g_utf8_make_valid(std::string(text).c_str(), -1));
  std::string markup = taken(g_markup_escape_text(valid.c_str(), -1));
  for (const char* barred : {"\uFFFE", "\uFFFF"}) {  // XML has no way to write them
    for (std::size_t at = 0; (at = markup.find(barred, at)) != std::string::npos;)
      markup.replace(at, 3, "\uFFFD");
  }
  return markup;
}

void save_bytes(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes.data(), bytes.size());
  file.commit();
}

}  // namespace terrane
