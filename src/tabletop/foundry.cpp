#include "tabletop/foundry.hpp"

#include <leveldb/db.h>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "tabletop/foundry_documents.hpp"
#include "tabletop/foundry_journal.hpp"
#include "tabletop/pictures.hpp"
#include "tabletop/walls.hpp"

namespace terrane {
namespace {

using enum GridSpec::Cells;

constexpr int kUsualTexturePx = 8192;
constexpr CellSizes kCellSizes{20, 50, 100, kUsualTexturePx};

int grid_type(const std::optional<GridSpec>& grid) {
  if (!grid || grid->cells == kSquare) return grid ? 1 : 0;
  return (grid->cells == kHexRows ? 2 : 4) + (grid->shifts_even ? 1 : 0);
}

Board board_for(const ExportJob& job, const Page& page) {
  const std::optional<GridSpec> grid = regular_grid(page);
  if (!grid) return gridless_board(job, page);
  const int cell_px = cell_px_for(job, page, *grid, kCellSizes);
  Ruling ruling = Ruling::regular(grid->cells, cell_px);
  // Where the odd lines are the shifted ones, the edge halves the first hex.
  if (grid->cells != kSquare && !grid->shifts_even)
    (grid->cells == kHexRows ? ruling.first.x : ruling.first.y) = 0;
  return ruled_board(job, page, *grid, cell_px, ruling);
}

Seed world_key(const ExportJob& job) { return Seed()[job.world_name][job.world.recipe().seed]; }

/// A map has no audience of its own. One that asks for a secret layer is the game master's, and so
/// is any that is cut from it.
bool is_secret(const Items& items, const Item& map) {
  for (const Item* one = &map; one != nullptr; one = items.find(one->parent).get()) {
    for (const ItemId layer : one->fields->value("layers", std::vector<ItemId>())) {
      if (items.find(layer)->audience != Audience::kAll) return true;
    }
  }
  return false;
}

ScenePlan plan_of_map(const ExportJob& job, const Item& map, const Page& page) {
  const bool is_kept_back = is_secret(job.items, map);
  const bool is_for_players = page.chart.audience == Audience::kAll;
  return {map.name, is_kept_back && is_for_players ? "" : map.fields->value("description", ""),
          world_key(job)["map"][map.name], board_for(job, page), is_kept_back && !is_for_players};
}

ScenePlan main_plan(const ExportJob& job) {
  const ItemPointer map = job.items.named(Kind::kMap, job.map_name);
  ScenePlan plan = map ? plan_of_map(job, *map, job.page)
                       : ScenePlan{job.world_name, "", world_key(job), board_for(job, job.page)};
  const WorldRect& window = *job.page.spec.window;
  const WorldRect shared = window.clipped(job.world.frame().bounds());
  const WorldRect& world = job.world.frame().bounds();
  if (const std::string name(trimmed(job.options.value("scene", ""))); !name.empty()) {
    plan.name = name;
    plan.key = world_key(job)["scene"][name];
  } else if (!map && (shared.width() < world.width() || shared.height() < world.height())) {
    plan.name += fmt::format(" at {:.0f},{:.0f}", (window.west + window.east) / 2,
                             (window.south + window.north) / 2);
    plan.key =
        plan.key[fmt::format("{} {} {} {}", window.west, window.south, window.east, window.north)];
  }
  return plan;
}

std::vector<ScenePlan> plans_of(const ExportJob& job) {
  std::vector<ScenePlan> plans{main_plan(job)};
  if (!job.options.value("all-maps", false)) return plans;
  const Audience audience = job.page.chart.audience;
  for (const ItemPointer& map : job.items.others()) {
    if (map->kind != Kind::kMap || map->name == job.map_name) continue;
    try {
      const PageSpec spec = page_spec_of(job.items, map.get(), Json::object());
      if (audience == Audience::kAll && is_secret(job.items, *map)) {
        job.tell(fmt::format("The map {} or its parent lists a secret layer, so it is left out.",
                             map->name));
        continue;
      }
      Page page(job.world.frame(), spec, named_style(job.items, spec.style), audience);
      page.look = job.page.look;
      plans.push_back(plan_of_map(job, *map, page));
    } catch (const InputError& error) {
      throw InputError("the map {}: {}", map->name, error.what());
    }
  }
  return plans;
}

/// Readable, and yet apart from every other whose name has the same letters.
std::string slug_of(const std::string& name, Seed key) {
  return fmt::format("{}-{:06x}", safe_name(name), key.bits() >> 40U);
}

std::string address_of(const std::string& bundled) { return "modules/" + bundled; }

Json tiles_of(const ScenePlan& plan, const Sheets& sheets) {
  Json tiles = Json::array();
  const auto add = [&](const SheetFile& sheet, bool is_hidden) {
    const int place = static_cast<int>(tiles.size());
    tiles.push_back(tile_document(plan.key[is_hidden ? "overlay" : "tile"][place],
                                  {{"texture", {{"src", address_of(sheet.name)}}},
                                   {"x", sheet.area.left},
                                   {"y", sheet.area.top},
                                   {"width", sheet.area.width},
                                   {"height", sheet.area.height},
                                   {"sort", place},
                                   {"hidden", is_hidden},
                                   {"locked", !is_hidden}}));
  };
  for (const SheetFile& sheet : sheets.base) {
    if (sheets.base.size() > 1) add(sheet, false);
  }
  for (const SheetFile& sheet : sheets.secrets) add(sheet, true);
  return tiles;
}

/// Those of the players' map, as a wall would give a secret building away.
Json wall_documents(const ExportJob& job, const ScenePlan& plan) {
  Json walls = Json::array();
  if (!job.options.value("walls", false)) return walls;
  Board board = plan.board;
  board.page.chart.audience = Audience::kAll;
  for (const Line& line : walls_of(job, board)) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const std::array ends{std::lround(line[i - 1].x), std::lround(line[i - 1].y),
                            std::lround(line[i].x), std::lround(line[i].y)};
      if (ends[0] != ends[2] || ends[1] != ends[3])
        walls.push_back(
            wall_document(plan.key["wall"][static_cast<int>(walls.size())], {{"c", ends}}));
    }
  }
  return walls;
}

void report(const ExportJob& job, const Json& scene) {
  constexpr double kHeavyPixels = 1.5e8;
  constexpr std::size_t kManyWalls = 10'000;
  const Json& grid = scene["grid"];
  const int width = scene["width"];
  const int height = scene["height"];
  job.tell(fmt::format("{}: {} x {} pixels, {} to {} of {:.7g} {}; pins: {}, tiles: {}, walls: {}.",
                       scene["name"].get<std::string>(), width, height, grid["size"].get<int>(),
                       grid["type"] == 0 ? "a gridless step" : "a cell",
                       grid["distance"].get<double>(), grid["units"].get<std::string>(),
                       scene["notes"].size(), scene["tiles"].size(), scene["walls"].size()));
  if (1.0 * width * height > kHeavyPixels)
    job.tell(fmt::format("Warning: each player needs {:.1f} GB of graphics memory for that.",
                         4e-9 * width * height));
  if (scene["walls"].size() > kManyWalls)
    job.tell("Warning: Foundry is slow with so many walls; a smaller window has fewer.");
}

class Module {
 public:
  Module(const ExportJob& job, const ScenePlan& first)
      : job_(job),
        bundle_(job.path),
        title_(first.name.starts_with(job.world_name) ? first.name
                                                      : job.world_name + " - " + first.name),
        key_(first.key["adventure"]),
        id_("terrane-" + slug_of(title_, key_)) {}

  void add(const ScenePlan& plan, const Progress& progress) {
    const Board& board = plan.board;
    const Sheets sheets =
        write_sheets(job_, board, bundle_, id_ + "/maps/" + slug_of(plan.name, plan.key),
                     "." + job_.options.value("picture", "webp"),
                     job_.options.value("texture-limit", kUsualTexturePx), progress);
    Journal journal = journal_of(job_, plan, std::bind_front(&Module::icon_file, this));
    const Distance distance = cell_distance(job_, board);
    const Json walls = wall_documents(job_, plan);
    const bool is_drawn = board.grid && board.page.spec.grid;
    const int sort = 100 * static_cast<int>(scenes_.size());
    Json scene = scene_document(plan.key, {{"name", plan.name},
                                           {"navigation", scenes_.empty()},
                                           {"thumb", address_of(sheets.thumbnail)},
                                           {"width", board.width()},
                                           {"height", board.height},
                                           {"grid",
                                            {{"type", grid_type(board.grid)},
                                             {"size", board.cell_px},
                                             {"alpha", is_drawn ? 0 : 0.2},
                                             {"distance", distance.amount},
                                             {"units", distance.unit}}},
                                           {"tokenVision", !walls.empty()},
                                           {"notes", journal.notes},
                                           {"tiles", tiles_of(plan, sheets)},
                                           {"walls", walls},
                                           {"journal", journal.entries[0]["_id"]},
                                           {"folder", foundry_id(folder_key("Scene"))},
                                           {"sort", sort}});
    if (sheets.base.size() == 1) scene["background"]["src"] = address_of(sheets.base[0].name);
    scenes_.push_back(std::move(scene));
    for (Json& entry : journal.entries) {
      entry["folder"] = foundry_id(folder_key("JournalEntry"));
      entry["sort"] = 100 * entries_.size();
      entries_.push_back(std::move(entry));
    }
  }

  void finish() const {
    const std::string description = fmt::format("<p>Maps and places of {}, made with Terrane.</p>",
                                                inert_html(job_.world_name));
    Json folders = Json::array();
    for (const char* type : {"Scene", "JournalEntry"})
      folders.push_back(
          folder_document(folder_key(type), {{"name", job_.world_name}, {"type", type}}));
    write_pack(adventure_document(key_, {{"name", title_},
                                         {"img", scenes_[0]["thumb"]},
                                         {"description", description},
                                         {"scenes", scenes_},
                                         {"journal", entries_},
                                         {"folders", folders}}));
    const Json pack{{"name", "maps"},
                    {"label", title_},
                    {"path", "packs/maps"},
                    {"type", "Adventure"},
                    {"ownership", {{"PLAYER", "NONE"}, {"ASSISTANT", "OWNER"}}}};
    const Json manifest{{"id", id_},
                        {"title", title_},
                        {"description", description},
                        {"version", "1.0.0"},
                        {"compatibility", {{"minimum", kFoundryVersion}}},
                        {"packs", Json::array({pack})}};
    bundle_.write(id_ + "/module.json",
                  manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    bundle_.commit();
    for (const Json& scene : scenes_) report(job_, scene);
    job_.tell(fmt::format(
        "Unzip it into Foundry's Data/modules, after deleting any older {} there. Then enable the "
        "module, and import the adventure from its compendium.",
        id_));
  }

 private:
  [[nodiscard]] Seed folder_key(const char* type) const { return world_key(job_)["folder"][type]; }

  /// White, since Foundry tints it and sets it on a dark square.
  std::string icon_file(const std::string& wanted) {
    const std::string icon = icon_path(wanted).empty() ? "map_pin" : wanted;
    const std::string name = fmt::format("{}/icons/{}.svg", id_, safe_name(icon));
    if (icons_.insert(name).second) {
      bundle_.write(name, fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="128" )"
                                      R"(height="128" viewBox="-1 -1 17 17">)"
                                      R"(<path d="{}" fill="#fff"/></svg>)",
                                      icon_path(icon)));
    }
    return address_of(name);
  }

  void write_pack(const Json& adventure) const {
    const std::filesystem::path folder = bundle_.place(id_ + "/packs/maps");
    const auto check = [](const leveldb::Status& status) {
      if (!status.ok()) throw SystemError("cannot write the pack: {}", status.ToString());
    };
    leveldb::Options options;
    options.create_if_missing = true;
    options.compression = leveldb::kNoCompression;  // the zip does better
    leveldb::DB* opened = nullptr;
    check(leveldb::DB::Open(options, folder, &opened));
    std::unique_ptr<leveldb::DB> pack(opened);
    const std::string key = "!adventures!" + foundry_id(key_);
    check(pack->Put({}, key, text_of(adventure)));
    pack->CompactRange(nullptr, nullptr);  // out of a .log file, which people delete and ignore
    pack.reset();
    for (const char* passing : {"LOCK", "LOG"}) std::filesystem::remove(folder / passing);
  }

  const ExportJob& job_;
  Bundle bundle_;
  std::string title_;
  Seed key_;
  std::string id_;
  std::set<std::string> icons_;
  Json scenes_ = Json::array();
  Json entries_ = Json::array();
};

}  // namespace

void write_foundry(const ExportJob& job) {
  const std::vector<ScenePlan> plans = plans_of(job);
  Module module(job, plans[0]);
  for (std::size_t i = 0; i < plans.size(); ++i)
    module.add(plans[i], [&](double done) { job.progress((i + done) / plans.size()); });
  module.finish();
}

}  // namespace terrane
