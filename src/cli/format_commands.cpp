// The commands that write and read other tools' files.
#include "api/export_request.hpp"
#include "cli/commands.hpp"
#include "cli/page_options.hpp"
#include "cli/print.hpp"
#include "cli/progress_line.hpp"
#include "cli/read_text.hpp"
#include "formats/export_table.hpp"
#include "imports/importing.hpp"

namespace terrane {

void run_export(const Request& request) {
  const WorldFile file(request.world);
  const CheckedExport checked(
      {request.layer, request.output, request.options, page_request(request, file.items())},
      request.world, file);
  const World world(file.recipe());
  checked.write(world, progress_line("Writing " + request.output), tell);
}

void run_formats(const Request& request) {
  print(request.json ? formats_json().dump(2) + '\n' : formats_report(request.text));
}

void run_import(const Request& request) {
  const ImportOptions options{request.size, request.heightmap, request.encoding.value_or("UTF-8"),
                              request.coordinates};
  const std::string bytes = read_text(request.input, kMostImportBytes);
  std::optional<WorldFile> file;
  if (std::filesystem::exists(request.world)) file.emplace(request.world);
  const Recipe blank{.seed = title_of(request.input), .mode = "flat"};
  const Imported imported = read_import(
      request.input, bytes, options, file ? file->recipe() : blank, file ? file->items() : Items());
  const bool is_new = !file && imported.start;
  if (is_new) save_new_world(request.world, blank, false);
  if (!file) file.emplace(request.world);
  try {
    store_import(*file, imported, request.input);
  } catch (const std::exception&) {
    if (is_new) std::filesystem::remove(request.world);
    throw;
  }
  tell_of_backup(file->backup_trouble());
  for (const std::string& line : imported.taken) tell("Took " + line);
  for (const std::string& line : imported.left) tell("Left " + line);
  if (!is_new)
    fmt::print(stderr, "{}`terrane undo` takes it back\n",
               imported.start ? "It replaces all that the world held; " : "");
}

}  // namespace terrane
