#include "gis/pyramids.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "exchange/bundle.hpp"
#include "gis/tile_store.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;
using enum TileStore::Access;

constexpr std::int64_t kMostTiles = 10'000'000;     // of one shard: some days, and a terabyte
constexpr std::int64_t kMostZippedTiles = 200'000;  // a zip is packed in one go

void for_each_block(const TilePlan& plan,
                    const std::function<void(std::int64_t, const TileBlock&)>& visit) {
  const std::int64_t count = plan.block_count();
  for (std::int64_t i = plan.shard.number - 1; i < count; i += plan.shard.count)
    visit(i, plan.block(i));
}

std::int64_t checked_tile_count(const TilePlan& plan, const PyramidOutput& output,
                                std::int64_t most) {
  const bool is_zip = extension_of(output.path) == ".zip";
  if (is_zip && plan.shard.count > 1)
    throw InputError(
        "a shard must be a .mbtiles file or a folder; `terrane merge` can make a .zip of them");
  if (const auto count = plan.tile_count(is_zip ? kMostZippedTiles : most)) return *count;
  if (is_zip)
    throw InputError(
        "zoom levels {} to {} have over {} tiles, the limit for a .zip; write a .mbtiles file or a "
        "folder, or fewer levels",
        plan.min_zoom, plan.max_zoom, kMostZippedTiles);
  throw InputError(
      "zoom levels {} to {} have over {} tiles, the limit for one run; lower --max-zoom, narrow "
      "the window, or use more shards",
      plan.min_zoom, plan.max_zoom, most);
}

void begin_or_resume(TileStore& store, const fs::path& place, const TilePlan& plan, bool restarts) {
  const std::string record = store.record();
  if (restarts || record.empty()) return store.begin(plan);
  const TilePlan earlier = TilePlan::parse(record, place.string());
  std::string difference = plan.difference_from(earlier);
  if (earlier.shard.number != plan.shard.number || earlier.shard.count != plan.shard.count)
    difference += difference.empty() ? "shard" : "; shard";
  if (difference.empty() && earlier.name != plan.name) difference = "title";
  if (!difference.empty())
    throw InputError(
        "{} holds tiles that differ in: {}. Write to another place, or add --restart to discard "
        "them",
        place.string(), difference);
}

void pack(TileStore& store, const TilePlan& plan, const PyramidOutput& output) {
  const Bundle zip(output.path);
  zip.write(kTileJsonName, tile_json(plan));
  zip.write(kTileRecordName, plan.text());
  for_each_block(plan, [&](std::int64_t, const TileBlock& block) {
    output.progress(1);
    const std::vector<TileBytes> tiles = store.read(block, plan);
    for (int i = 0; i < block.size(); ++i)
      zip.write(tile_name(block.tile(i), plan),
                {reinterpret_cast<const char*>(tiles[i].data()), tiles[i].size()});
  });
  zip.commit();
}

using NumberedSource = std::function<std::vector<TileBytes>(std::int64_t, const TileBlock&)>;

void fill(const TilePlan& plan, std::int64_t most, const NumberedSource& source,
          const PyramidOutput& output) {
  const std::int64_t count = checked_tile_count(plan, output, most);
  const std::string extension = extension_of(output.path);
  // A zip cannot grow safely, so its tiles gather beside it.
  const fs::path place = output.path.string() + (extension == ".zip" ? ".part" : "");
  std::unique_ptr<TileStore> store =
      (extension.empty() ? open_tile_folder : open_mbtiles)(place, kWrite);
  begin_or_resume(*store, place, plan, output.restarts);
  std::int64_t done = 0;
  std::int64_t found = 0;
  try {
    for_each_block(plan, [&](std::int64_t number, const TileBlock& block) {
      output.progress(static_cast<double>(done) / static_cast<double>(count));
      if (store->has(block, plan)) {
        found += block.size();
      } else {
        store->write(block, plan, source(number, block));
      }
      done += block.size();
    });
    output.progress(1);
    if (extension == ".zip") pack(*store, plan, output);
  } catch (...) {
    output.tell(fmt::format("The tiles made so far are kept in {}; the same command carries on",
                            place.string()));
    throw;
  }
  store.reset();
  if (extension == ".zip") fs::remove(place);
  output.tell(fmt::format("{} tiles of zoom levels {} to {}{}", count, plan.min_zoom, plan.max_zoom,
                          found > 0 ? fmt::format(", of which {} were there already", found) : ""));
}

struct OpenShard {
  std::string name;
  std::unique_ptr<TileStore> store;
  TilePlan plan;
};

OpenShard open_shard(const fs::path& path, const fs::path& output) {
  if (!fs::exists(path)) throw InputError("there is no shard {}", path.string());
  const fs::path within =
      fs::canonical(path).lexically_relative(fs::weakly_canonical(fs::absolute(output)));
  if (*within.begin() != "..")
    throw InputError("the shard {} is the output, or lies within it", path.string());
  if (extension_of(path) == ".zip" && !fs::is_directory(path))
    throw InputError("{} is a zip; unzip it, and give its folder", path.string());
  OpenShard shard{path.string(),
                  (fs::is_directory(path) ? open_tile_folder : open_mbtiles)(path, kRead)};
  const std::string record = shard.store->record();
  if (record.empty()) throw InputError("{} holds none of Terrane's tiles", shard.name);
  shard.plan = TilePlan::parse(record, shard.name);
  return shard;
}

/// In the order of their numbers.
std::vector<OpenShard> whole_set(const std::vector<fs::path>& paths, const fs::path& output) {
  OpenShard first = open_shard(paths.at(0), output);
  const TilePlan plan = first.plan;
  std::vector<OpenShard> shards(plan.shard.count);
  shards[plan.shard.number - 1] = std::move(first);
  for (const fs::path& path : std::span(paths).subspan(1)) {
    OpenShard shard = open_shard(path, output);
    const std::string difference = shard.plan.shard.count == plan.shard.count
                                       ? plan.difference_from(shard.plan)
                                       : "the number of shards";
    if (!difference.empty())
      throw InputError("{} and {} are not of one pyramid; they differ in: {}", paths[0].string(),
                       shard.name, difference);
    OpenShard& place = shards[shard.plan.shard.number - 1];
    if (place.store)
      throw InputError("{} and {} are both shard {}", place.name, shard.name,
                       shard.plan.shard.number);
    place = std::move(shard);
  }
  std::vector<int> missing;
  for (int i = 0; i < plan.shard.count; ++i) {
    if (!shards[i].store) missing.push_back(i + 1);
  }
  if (!missing.empty())
    throw InputError("of {} shards, these are missing: {}", plan.shard.count,
                     fmt::join(missing, ","));
  return shards;
}

}  // namespace

void save_pyramid(const TilePlan& plan, const TileSource& source, const PyramidOutput& output) {
  fill(
      plan, kMostTiles, [&](std::int64_t, const TileBlock& block) { return source(block); },
      output);
}

void merge_shards(const std::vector<fs::path>& shards, const PyramidOutput& output) {
  const std::string extension = extension_of(output.path);
  if (extension != ".mbtiles" && extension != ".zip" && !extension.empty())
    throw InputError(
        "cannot write tiles to {}: the name must end in .mbtiles or .zip, or in nothing, for a "
        "folder",
        output.path.string());
  const std::vector<OpenShard> all = whole_set(shards, output.path);
  for (const OpenShard& shard : all) {
    for_each_block(shard.plan, [&](std::int64_t, const TileBlock& block) {
      output.progress(0);
      if (!shard.store->has(block, shard.plan))
        throw InputError("{}, which is shard {}, is unfinished; run its command again", shard.name,
                         shard.plan.shard.number);
    });
  }
  TilePlan plan = all[0].plan;
  plan.shard = {};
  const auto copy = [&](std::int64_t number, const TileBlock& block) {
    return all[number % all.size()].store->read(block, plan);
  };
  fill(plan, kMostTiles * kMostShards, copy, output);
}

}  // namespace terrane
