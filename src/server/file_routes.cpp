// The routes that make files for the user, and take them in.
#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "core/json_limits.hpp"
#include "core/numbers.hpp"
#include "exchange/output.hpp"
#include "formats/export_table.hpp"
#include "imports/importing.hpp"
#include "server/json.hpp"
#include "server/passing_file.hpp"
#include "server/shelf.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostPageBytes = 100'000;

Json body_of(const Call& call) {
  check_json_limits(call.body, 4);
  Json body = Json::parse(call.body);
  if (!body.is_object()) throw InputError("a page must be a JSON object");
  return body;
}

using Tell = std::function<void(const std::string&)>;

/// Sends progress and notes while a file is made, and then the file.
Reply delivery(
    const std::string& name,
    const std::function<void(const std::filesystem::path&, const Progress&, const Tell&)>& make) {
  const auto stream = [=](const Listener& listener) {
    const PassingFile file(name);
    const auto progress = [&](double done) {
      if (!listener.is_waiting()) throw InputError("it was cancelled");
      listener.send(fmt::format("progress {:.3f}\n", done));
    };
    const auto tell = [&](const std::string& text) {
      std::istringstream lines(text);
      for (std::string line; std::getline(lines, line);) listener.send("note " + line + '\n');
    };
    try {
      make(file.path(), progress, tell);
    } catch (const std::runtime_error& error) {
      return listener.send(fmt::format("error {}\n", error.what()));
    }
    listener.send(fmt::format("file {}\n", std::filesystem::file_size(file.path())));
    std::ifstream bytes(file.path(), std::ios::binary);
    for (std::string block(1U << 20U, 0); bytes.read(block.data(), std::ssize(block)).gcount() > 0;)
      listener.send(std::string_view(block).substr(0, bytes.gcount()));
  };
  return {.type = kBytesType, .stream = stream};
}

Page page_of(const Call& call, Json changes, const Frame& frame, const Items& items,
             Audience audience, bool is_to_export = false) {
  const Json id = changes["map"];
  const ItemPointer map = id.is_number_integer() ? items.find(id) : nullptr;
  if (!id.is_null() && (!map || map->kind != Kind::kMap))
    throw InputError("map is {}, but there is no such map; it takes an id", in_brief(id));
  changes.erase("map");
  PageSpec spec = page_spec_of(items, map.get(), changes);
  if (spec.title.empty()) spec.title = call.parts[0];
  Style style = named_style(items, spec.style);
  if (is_to_export) return page_to_export(frame, std::move(spec), std::move(style), audience);
  return {frame, std::move(spec), std::move(style), audience};
}

Reply page(const Call& call) {
  Reply reply;
  call.shelf.open(call.parts[0])->read([&](WorldFile& file, const auto& /*revisions*/) {
    const Page page =
        page_of(call, body_of(call), frame_of(file.recipe()), file.items(), audience_of(call));
    reply = json_reply({{"window", window_json(page.view.window())},
                        {"width", page.view.pixels().width},
                        {"height", page.view.pixels().height},
                        {"dpi", std::round(page.dpi() * 100) / 100},
                        {"pixel_m", page.view.pixel_m()},
                        {"unit_m", page.chart.scale.unit_m()},
                        {"sheets", page.sheet_count()}});
  });
  return reply;
}

Reply print(const Call& call) {
  constexpr Property kFormat{"format", Property::Type::kChoice, "", 0, 0, "png|jpeg|webp|pdf|svg"};
  const std::string format = call.given("format").value_or("png");
  kFormat.check(format);
  const OpenWorld::Snapshot now = call.shelf.open(call.parts[0])->snapshot();
  Page page = page_of(call, body_of(call), now.world->frame(), now.items, audience_of(call));
  for (const std::string& assignment : call.all("look")) page.look.assign(assignment);
  if (const std::optional<std::string> width = call.given("preview")) {
    page =
        page.resized(now.world->frame(), static_cast<int>(parse_whole(*width, 1, 2000, "preview")));
    page.spec.paper.reset();
  }
  return delivery("print." + format,
                  [=](const auto& path, const Progress& progress, const Tell& /*tell*/) {
                    save_page(*now.world, now.items, page, path, progress);
                  });
}

Reply export_file(const Call& call) {
  const ExportFormat& format = export_format(call.required("format"));
  const auto ending = std::ranges::find(
      format.extensions, call.given("extension").value_or(std::string(format.extensions[0])));
  if (ending == format.extensions.end() || ending->empty())
    throw InputError(
        "extension must be one of those that the catalogue lists for {}, and not a folder",
        format.name);
  const std::string name = fmt::format("export{}", *ending);
  Json body = body_of(call);
  const Json options = body.value("options", Json::object());
  body.erase("options");
  check_export(format, name, options);
  if ((format.uses & ExportFormat::kGrid) == 0) body["grid"] = "none";
  const OpenWorld::Snapshot now = call.shelf.open(call.parts[0])->snapshot();
  const bool is_backup = format.name == "recipe" && !call.given("audience");
  const Page page = page_of(call, body, now.world->frame(), now.items,
                            is_backup ? Audience::kGameMaster : audience_of(call), true);
  const std::string map = body["map"].is_null() ? "" : now.items.find(body["map"])->name;
  return delivery(name, [=, &format, world = call.parts[0]](
                            const auto& path, const Progress& progress, const Tell& tell) {
    format.write({*now.world, now.items, page, world, map, path, options, progress, tell});
  });
}

Reply import_file(const Call& call) {
  constexpr Property kCoordinates{"coordinates",       Property::Type::kChoice, "", 0, 0,
                                  "metres|degrees|web"};
  const std::string name = call.required("name");
  const ImportOptions options{.size = call.given("size"),
                              .encoding = call.given("encoding").value_or("UTF-8"),
                              .coordinates = call.given("coordinates")};
  if (options.coordinates) kCoordinates.check(*options.coordinates);
  Json report;
  call.shelf.open(call.parts[0])->change([&](WorldFile& file) {
    file.refresh();
    const Imported imported = read_import(name, call.body, options, file.recipe(), file.items());
    store_import(file, imported, name);
    report = {{"taken", imported.taken},
              {"left", imported.left},
              {"is_whole", imported.start.has_value()},
              {"step", file.head().step}};
  });
  return json_reply(report);
}

}  // namespace

std::vector<Route> file_routes() {
  return {{"POST", "worlds/*/page", page, kMostPageBytes},
          {"POST", "worlds/*/prints", print, kMostPageBytes},
          {"POST", "worlds/*/exports", export_file, kMostPageBytes},
          {"POST", "worlds/*/imports", import_file, kMostImportBytes}};
}

}  // namespace terrane
