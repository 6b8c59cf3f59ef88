#include "tabletop/foundry_journal.hpp"

#include <fmt/core.h>

#include "core/numbers.hpp"
#include "exchange/bundle.hpp"
#include "exchange/reports.hpp"
#include "objects/outline.hpp"
#include "people/settlements.hpp"
#include "tabletop/foundry_documents.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostPages = 2000;  // Foundry grows slow with more pins

using Rows = std::vector<std::pair<std::string, std::string>>;

struct Subject {
  const Item* object;
  std::string name;
  bool is_secret;
  Seed key;
};

std::string spaced(std::string text) {
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string what_is(const Item& object) {
  return object.subclass.empty() ? std::string(name_of(object.kind)) : spaced(object.subclass);
}

std::string title_of(const Item& object) {
  std::string name = object.name;
  std::ranges::replace(name, '\n', ' ');
  return trimmed(name).empty() ? "Unnamed " + what_is(object) : name;
}

std::string plain(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : text_of(value);
}

std::string table(std::string_view heading, const Rows& rows) {
  if (rows.empty()) return "";
  std::string html = heading.empty() ? "" : fmt::format("<h2>{}</h2>", heading);
  html += "<table><tbody>";
  for (const auto& [name, value] : rows)
    html += fmt::format("<tr><td>{}</td><td>{}</td></tr>", inert_html(name), inert_html(value));
  return html + "</tbody></table>";
}

std::string paragraph(std::string_view text) {
  return text.empty() ? "" : "<p>" + inert_html(text) + "</p>";
}

Rows counts_of(const std::vector<const Item*>& objects) {
  std::map<std::string, int> counts;
  for (const Item* object : objects) {
    const std::string kind = std::string(name_of(object->kind)) + "s";
    ++counts[object->subclass.empty() ? kind : kind + ": " + spaced(object->subclass)];
  }
  Rows rows;
  for (const auto& [what, count] : counts) rows.emplace_back(what, std::to_string(count));
  return rows;
}

std::string size_text(double width_m, double height_m) {
  return fmt::format("{:.6g} × {:.6g} km", width_m / 1000, height_m / 1000);
}

Rows map_rows(const ExportJob& job, const Board& board) {
  constexpr std::array kGrids{"squares", "hexes in rows", "hexes in columns"};
  const WorldRect& window = board.page.view.window();
  return {{"size", size_text(window.width(), window.height())},
          {"window, in metres", fmt::format("{:.0f},{:.0f},{:.0f},{:.0f}", window.west,
                                            window.south, window.east, window.north)},
          {"grid", board.grid ? fmt::format("{}, {} across",
                                            kGrids.at(static_cast<std::size_t>(board.grid->cells)),
                                            cell_distance(job, board).text())
                              : "none"},
          {"picture", fmt::format("{} × {} pixels of {:.4g} m", board.width(), board.height,
                                  board.page.view.pixel_m())}};
}

Rows world_rows(const ExportJob& job) {
  const Recipe& recipe = job.world.recipe();
  const auto strokes = std::ranges::count(recipe.marks, Family::kBrush, &Mark::family);
  return {{"name", job.world_name},
          {"seed", recipe.seed},
          {"mode", recipe.mode},
          {"size", size_text(recipe.width_m, recipe.height_m)},
          {"land", fmt::format("{:.0f}%", 100 * job.world.base().land_share)},
          {"lakes", std::to_string(job.world.base().lake_count)},
          {"brush strokes", std::to_string(strokes)},
          {"drawn features", std::to_string(std::ssize(recipe.marks) - strokes)}};
}

Rows setting_rows(const Recipe& recipe) {
  const Json values = Json::parse(settings_json(recipe.settings));
  Rows settings;
  for (const Setting& setting : kSettings) {
    const std::string key(setting.key);
    constexpr std::array<std::string_view, 5> kBare{"count", "factor", "share", "power", "score"};
    const bool has_unit = setting.choices().empty() && std::ranges::count(kBare, setting.unit) == 0;
    settings.emplace_back(
        key, plain(values.at(key)) + (has_unit ? " " + std::string(setting.unit) : ""));
  }
  return settings;
}

std::string about_the_map(const ExportJob& job, const ScenePlan& scene,
                          const std::vector<const Item*>& objects) {
  return paragraph(scene.description) + table("This map", map_rows(job, scene.board)) +
         table("Features on it", counts_of(objects)) + table("The world", world_rows(job)) +
         table("Settings", setting_rows(job.world.recipe()));
}

std::string about_the_secrets(const std::vector<const Item*>& objects) {
  if (objects.empty()) return "<p>This map has no secrets.</p>";
  return "<p>Players see none of these. They are drawn on a hidden tile, which you can reveal from "
         "the tile layer.</p>" +
         table("Secrets on this map", counts_of(objects));
}

/// The user's own come first, and then the largest.
void keep_the_chief(const ExportJob& job, const ScenePlan& scene,
                    std::vector<const Item*>& objects) {
  if (objects.size() <= kMostPages) return;
  std::multimap<std::pair<bool, int>, const Item*> ranked;
  for (const Item* object : objects) {
    const bool is_made = object->is_generated || !job.items.find(object->id);
    ranked.emplace(std::pair(is_made, is_settlement(*object) ? -population_of(*object) : 0),
                   object);
  }
  job.tell(fmt::format("{} has {} places; the chief {} have pins and pages.", scene.name,
                       objects.size(), kMostPages));
  objects.clear();
  for (auto next = ranked.begin(); objects.size() < kMostPages; ++next)
    objects.push_back(next->second);
}

/// Keys come from names, as an item's own id would betray the secrets made before it.
std::vector<Subject> subjects_among(const ExportJob& job, const ScenePlan& scene,
                                    std::vector<const Item*> objects, bool is_secret) {
  const std::string wanted = job.options.value("pins", "main");
  std::erase_if(objects, [&](const Item* object) {
    // Foundry's pins are large, so those of all villages and districts would bury the map.
    if (!job.items.find(object->id)) return wanted != "all";
    if (wanted == "none" || (wanted == "own" && object->is_generated)) return true;
    return object->kind != Kind::kPin && !is_realm(*object) &&
           Json::parse(object->text).value("description", "").empty();
  });
  keep_the_chief(job, scene, objects);
  std::map<std::string, std::vector<const Item*>> by_name;
  for (const Item* object : objects) by_name[title_of(*object)].push_back(object);
  std::vector<Subject> subjects;
  for (auto& [name, alike] : by_name) {
    std::ranges::sort(alike, {}, &Item::id);
    for (int i = 0; i < std::ssize(alike); ++i)
      subjects.push_back(
          {alike[i], name, is_secret, scene.key[is_secret ? "secret" : "place"][name][i]});
  }
  return subjects;
}

Seed entry_key(const ScenePlan& scene, bool is_secret) {
  return scene.key[is_secret ? "secrets" : "places"];
}

std::string account_of(const Item& object, const std::string& parent_link) {
  const Json fields = Json::parse(object.text);
  const Json tags = fields.value("tags", Json::object());
  Rows rows;
  for (const auto& [key, value] : tags.items()) rows.emplace_back(key, plain(value));
  return fmt::format("<p><em>{}</em>{}</p>", inert_html(what_is(object)),
                     parent_link.empty() ? "" : " in " + parent_link) +
         paragraph(fields.value("description", "")) + table("", rows);
}

Json note_for(const ScenePlan& scene, const Subject& subject, const std::string& icon) {
  const Point at = scene.board.pixel_of(subject.object->core);
  const double scale = std::min(3.0, scene.board.page.scale());
  return note_document(
      subject.key["note"],
      {{"entryId", foundry_id(entry_key(scene, subject.is_secret))},
       {"pageId", foundry_id(subject.key)},
       {"x", std::lround(at.x)},
       {"y", std::lround(at.y)},
       {"text", subject.name},
       {"iconSize", std::max(32L, std::lround(20 * scale))},
       {"fontSize", std::lround(20 * scale)},
       {"texture", {{"src", icon}, {"tint", subject.is_secret ? "#ff8a80" : "#ffffff"}}}});
}

/// What a chart draws in a picture; for the game master, only the secrets. They last as long as the
/// chart and the populace do.
std::vector<const Item*> objects_on(const Board& board, const Chart& chart, Populace& populace) {
  const WorldRect& window = board.page.view.window();
  std::vector<const Item*> objects = chart.objects_near(board.page.box);
  if (chart.spec().audience == Audience::kAll) {
    std::ranges::copy(populace.places_in(window), std::back_inserter(objects));
  } else {
    std::erase_if(objects, [&](const Item* object) {
      return chart.items().audience_of(*object) == Audience::kAll;
    });
  }
  const auto is_seen = [&](const Geometry& shape) {
    const bool is_polygon = shape.type == Geometry::Type::kPolygon;
    for (const Path& path : shape.lines) {
      Line line = chart.spec().scale(path);
      if (is_polygon) line.push_back(line.front());
      if (!clipped_line(line, board.page.box).empty()) return true;
    }
    return is_polygon && holds(shape.lines, {window.west, window.north});
  };
  std::erase_if(objects, [&](const Item* object) {
    if (object->kind == Kind::kRoute || object->kind == Kind::kRegion)
      return std::ranges::none_of(populace.shapes_of(*object, window), is_seen);
    return !window.holds(object->core);
  });
  return objects;
}

}  // namespace

std::string inert_html(std::string_view text) {
  std::string html;
  // Foundry looks for @UUID[...] and [[/roll]] within each run of text, so a bracket gets its own.
  for (const char letter : escaped_markup(text)) {
    if (letter == '[' || letter == '\n') {
      html += letter == '[' ? "<span>[</span>" : "<br>";
    } else {
      html += letter;
    }
  }
  return html;
}

Journal journal_of(const ExportJob& job, const ScenePlan& scene,
                   const std::function<std::string(const std::string&)>& icon_file) {
  Journal journal;
  std::map<ItemId, std::string> links;
  for (const bool is_secret : {false, true}) {
    if (is_secret && scene.board.page.chart.audience == Audience::kAll) break;
    ChartSpec spec = scene.board.page.chart;
    spec.audience = is_secret ? Audience::kGameMaster : Audience::kAll;
    Populace populace(job.world, job.items, spec.showing(), spec.scale.unit_m());
    Chart chart(job.world, job.items, spec, nullptr);
    const std::vector<const Item*> objects = objects_on(scene.board, chart, populace);
    const Seed key = entry_key(scene, is_secret);
    const std::vector<Subject> subjects = subjects_among(job, scene, objects, is_secret);
    for (const Subject& subject : subjects) {
      links[subject.object->id] = fmt::format("@UUID[JournalEntry.{}.JournalEntryPage.{}]",
                                              foundry_id(key), foundry_id(subject.key));
    }
    Json pages = Json::array();
    pages.push_back(page_document(
        key["about"], is_secret ? "About the secrets" : "About this map",
        is_secret ? about_the_secrets(objects) : about_the_map(job, scene, objects), 0));
    for (const Subject& subject : subjects) {
      const Item& object = *subject.object;
      const std::string parent = links.contains(object.parent) ? links[object.parent] : "";
      pages.push_back(page_document(subject.key, subject.name, account_of(object, parent),
                                    100 * static_cast<int>(pages.size())));
      if (object.kind == Kind::kPin)
        journal.notes.push_back(
            note_for(scene, subject, icon_file(chart.appearances().of(object)->icon)));
    }
    journal.entries.push_back(journal_document(
        key, is_secret || scene.is_secret ? Ownership::kNone : Ownership::kObserver,
        {{"name", scene.name + (is_secret ? ": secrets" : "")}, {"pages", pages}}));
  }
  return journal;
}

}  // namespace terrane
