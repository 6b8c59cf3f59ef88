#include "cli/manual/pages.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/manual/markup.hpp"
#include "core/numbers.hpp"
#include "exchange/reports.hpp"
#include "formats/export_table.hpp"

namespace terrane {
namespace {

using Sections = std::vector<Section>;

/// What follows an option's name.
std::string value_of(const Argument& option) {
  if (option.takes_only_choices) return fmt::format(" {}", fmt::join(option.choices, "|"));
  return option.value.empty() ? "" : ' ' + option.value;
}

std::string usage_of(const Command& command) {
  std::string usage = "terrane " + command.name;
  bool has_options = false;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_option()) {
      const std::string word = argument.name + (argument.is_list() ? "..." : "");
      usage += argument.is_required ? ' ' + word : " [" + word + ']';
    } else if (argument.is_required) {
      usage += ' ' + argument.name + value_of(argument);
    } else {
      has_options = true;
    }
  }
  return has_options ? usage + " [OPTION]..." : usage;
}

std::string sentence(const std::string& text) { return text.ends_with('.') ? text : text + '.'; }

std::vector<Definition> definitions_of(const std::vector<Argument>& arguments) {
  std::vector<Definition> definitions;
  for (const Argument& argument : arguments) {
    std::string term = argument.is_option() ? argument.name + value_of(argument) : argument.name;
    if (argument.letter != 0) term = fmt::format("-{}, {}", argument.letter, term);
    std::string meaning = sentence(argument.help);
    if (!argument.needed.empty()) meaning += fmt::format(" Only with `{}`.", argument.needed);
    if (!argument.excluded.empty()) meaning += fmt::format(" Not with `{}`.", argument.excluded);
    definitions.push_back({term, meaning});
  }
  return definitions;
}

void add_commands(Sections& sections, const CommandTable& table) {
  sections.push_back({.title = "Commands",
                      .text = "Every command takes these options.",
                      .definitions = definitions_of(table.shared)});
  sections.back().definitions.push_back({"-h, --help", "Print the command's help."});
  for (const Command& command : table.commands) {
    sections.push_back({.is_inner = true,
                        .title = command.name,
                        .usage = {usage_of(command)},
                        .text = sentence(command.summary),
                        .definitions = definitions_of(command.arguments),
                        .remark = command.remark,
                        .examples = command.examples});
  }
}

Section section_of(const ExportFormat& format) {
  std::vector<std::string> endings;
  endings.reserve(format.extensions.size());
  for (const std::string_view extension : format.extensions)
    endings.push_back(extension.empty() ? "a folder" : fmt::format("`{}`", extension));
  Section section{
      .is_inner = true,
      .title = std::string(format.name),
      .text = fmt::format("{} Written as {}.", format.summary, fmt::join(endings, " or "))};
  for (const Property& option : format.options) {
    const std::string name = fmt::format("--{}", option.name);
    section.definitions.push_back(
        option.type == Property::Type::kFlag
            ? Definition{name, std::string(option.help)}
            : Definition{name + " VALUE",
                         fmt::format("{} It takes {}.", option.help, option.allowed())});
  }
  return section;
}

void add_formats(Sections& sections) {
  for (const ExportGroup& group : export_groups()) {
    sections.push_back({.title = fmt::format("Exports: {}", group.title)});
    for (const ExportFormat& format : group.formats) sections.push_back(section_of(format));
  }
}

Section settings_section() {
  Section section{.title = "Settings",
                  .text = "`terrane new --set KEY=VALUE` takes these, shown with their defaults."};
  std::istringstream lines(settings_report(false));
  for (std::string term, meaning; std::getline(lines, term) && std::getline(lines, meaning);)
    section.definitions.push_back({term, std::string(trimmed(meaning))});
  return section;
}

}  // namespace

std::string manual_page(const CommandTable& table) {
  Sections sections{
      {.title = "Synopsis", .usage = {"terrane COMMAND [ARGUMENT]...", "terrane --version"}},
      {.title = "Description",
       .text =
           "Terrane makes a world with rivers, lakes, seasons, biomes and people from a seed, a "
           "drawn coast or a heightmap, and keeps it in one file. Positions are metres east and "
           "north of the world's centre, and heights are metres above sea level.",
       .examples = table.examples}};
  add_commands(sections, table);
  add_formats(sections);
  sections.insert(
      sections.end(),
      {settings_section(),
       {.title = "Environment",
        .definitions = {{"TERRANE_SIMD",
                         "Limits the instruction set, as to `scalar` or `AVX2`. It changes no "
                         "result."},
                        {"TERRANE_BACKUPS", "`off` keeps no backups of worlds."}}},
       {.title = "Exit status",
        .definitions = {{"0", "Done."},
                        {"2", "The input is wrong."},
                        {"1", "Anything else, such as a full disk or an interrupt."}}},
       {.title = "See also",
        .text = "The whole manual is installed with the program. It begins at "
                "`share/doc/terrane/README.md`, under /usr or /usr/local."}});
  return ".TH TERRANE 1 \"\" \"terrane " TERRANE_VERSION
         "\" \"User Commands\"\n"
         ".nh\n.ad l\n"  // a broken or padded line could not be pasted
         ".SH NAME\nterrane \\- build and draw maps of invented worlds\n" +
         as_roff(sections);
}

std::string reference_page(const CommandTable& table) {
  Sections sections;
  add_commands(sections, table);
  add_formats(sections);
  return "# Reference\n\n"
         "Every command, option and export format, as in `man terrane`. [Commands](commands.md) "
         "explains views,\ncoordinates and errors, and [Settings](settings.md) lists what `--set` "
         "takes.\n\n"
         "<!-- `cmake --build build --target reference` writes this page from the program's "
         "tables. -->\n" +
         as_markdown(sections);
}

}  // namespace terrane
