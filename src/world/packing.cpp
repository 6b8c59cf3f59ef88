#include "world/packing.hpp"

#include <isa-l/igzip_lib.h>

#include <bit>
#include <cstring>

#include "core/error.hpp"

namespace terrane {
namespace {

static_assert(std::endian::native == std::endian::little, "points are stored as they are held");

constexpr unsigned kPlanes = sizeof(float);

PixelRect rows_of(const Grid& grid, int strip) {
  return grid.rect().clipped({0, strip * kStripRows, grid.width(), kStripRows});
}

Database::Blob deflated(Database::Blob plain) {
  Database::Blob packed(plain.size() + plain.size() / 8 + 1024);
  std::vector<std::uint8_t> scratch(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->level = 1;
  stream->level_buf = scratch.data();
  stream->level_buf_size = scratch.size();
  stream->next_in = plain.data();
  stream->avail_in = plain.size();
  stream->next_out = packed.data();
  stream->avail_out = packed.size();
  require(isal_deflate_stateless(stream.get()) == COMP_OK, "heights would not compress");
  return {packed.data(), packed.data() + stream->total_out};
}

/// True if the stream fills `plain` exactly, and its checksum holds.
bool inflate(Database::Blob packed, Database::Blob& plain) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = packed.data();
  state->avail_in = packed.size();
  state->next_out = plain.data();
  state->avail_out = plain.size();
  return isal_inflate(state.get()) == ISAL_DECOMP_OK && state->block_state == ISAL_BLOCK_FINISH &&
         state->avail_out == 0;
}

}  // namespace

// Neighbours differ little, so the high bytes of their differences are alike. Kept together, they
// compress well.
Database::Blob pack_strip(const Grid& grid, int strip) {
  const PixelRect rows = rows_of(grid, strip);
  const std::size_t count = static_cast<std::size_t>(rows.width) * rows.height;
  Database::Blob planes(count * kPlanes);
  std::uint32_t before = 0;
  std::uint8_t* next = planes.data();
  for_each_pixel(rows, [&](int x, int y) {
    const auto bits = std::bit_cast<std::uint32_t>(grid(x, y));
    const std::uint32_t change = bits - std::exchange(before, bits);
    for (unsigned plane = 0; plane < kPlanes; ++plane) next[plane * count] = change >> (8 * plane);
    ++next;
  });
  return deflated(std::move(planes));
}

bool unpack_strip(const Database::Blob& bytes, int strip, Grid& grid) {
  const PixelRect rows = rows_of(grid, strip);
  const std::size_t count = static_cast<std::size_t>(rows.width) * rows.height;
  Database::Blob planes(count * kPlanes);
  if (!inflate(bytes, planes)) return false;
  std::uint32_t bits = 0;
  const std::uint8_t* next = planes.data();
  for_each_pixel(rows, [&](int x, int y) {
    for (unsigned plane = 0; plane < kPlanes; ++plane)
      bits += std::uint32_t{next[plane * count]} << (8 * plane);
    grid(x, y) = std::bit_cast<float>(bits);
    ++next;
  });
  return true;
}

Database::Blob pack_rings(const std::vector<Ring>& rings) {
  Database::Blob bytes;
  const auto append = [&](const void* start, std::size_t size) {
    bytes.resize(bytes.size() + size);
    std::memcpy(bytes.data() + bytes.size() - size, start, size);
  };
  for (const Ring& ring : rings) {
    const auto count = static_cast<std::uint32_t>(ring.size());
    append(&count, sizeof(count));
    append(ring.data(), count * sizeof(WorldPoint));
  }
  return bytes;
}

std::optional<std::vector<Ring>> unpack_rings(const Database::Blob& bytes) {
  std::vector<Ring> rings;
  for (std::size_t at = 0; at < bytes.size();) {
    std::uint32_t count = 0;
    if (bytes.size() - at < sizeof(count)) return {};
    std::memcpy(&count, &bytes[at], sizeof(count));
    at += sizeof(count);
    const std::size_t size = count * sizeof(WorldPoint);
    if (count == 0 || bytes.size() - at < size) return {};
    std::memcpy(rings.emplace_back(count).data(), &bytes[at], size);
    at += size;
  }
  return rings;
}

}  // namespace terrane
