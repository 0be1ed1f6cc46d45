#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>

#include "support/error.hpp"

namespace memlab::runner {
namespace {

// Options are read back from CLI11 as text: binding them to variables doubles the compile time.
CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.value.empty()) return app.add_flag(option.name)->description(option.help);
  return app.add_option(option.name)->description(option.help)->type_name(option.value)->take_all();
}

void declare_common_options(CLI::App& app) {
  for (const Option& option : std::vector<Option>{
           {"--on", "WHERE", "auto, gpu, sim or sim:TARGET. Default: auto"},
           {"-D", "NAME[=VALUE]", "Define a macro when compiling"},
           {"--json", "", "Print only JSON on standard output"},
           {"--workspace", "DIR", "The folder with your exercises"},
           {"--track", "NAME", "Only the exercises of a track: day, core, extra or all"},
           {"--timeout", "SECONDS", "Stop a program after this long"}}) {
    declare(app, option);
  }
}

void declare_command(CLI::App& app, const Command& command) {
  CLI::App& sub = *app.add_subcommand(command.name, command.summary);
  sub.fallthrough()->footer("The options of `memlab --help` work here too.");
  if (!command.words.empty()) {
    sub.add_option(command.words)
        ->description(command.words_help)
        ->expected(0, -1)
        ->allow_extra_args();
  }
  for (const Option& option : command.options) declare(sub, option);
}

void collect_options(const CLI::App& app, std::map<std::string, std::string>& given) {
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() > 0 && !option->get_positional()) {
      given[option->get_name()] = option->results().back();
    }
  }
}

Arguments read_arguments(const CLI::App& app, const Command& command) {
  Arguments common;
  collect_options(app, common.own);
  Arguments arguments;
  if (common.has("--on")) arguments.on = lower(common.text("--on"));
  arguments.json = common.has("--json");
  arguments.workspace = common.text("--workspace");
  arguments.track = common.text("--track");
  constexpr int64_t kYear = 365L * 24 * 60 * 60;  // Keeps deadlines from overflowing.
  arguments.timeout = std::chrono::seconds(std::min(common.number("--timeout", 0), kYear));
  for (const std::string& macro : app.get_option("-D")->results()) {
    if (std::isalpha(static_cast<unsigned char>(macro[0])) == 0 && macro[0] != '_') {
      throw Error("-D takes NAME or NAME=VALUE, not '{}'", macro);
    }
    arguments.defines.push_back("-D" + macro);
  }
  const CLI::App& sub = *app.get_subcommand(command.name);
  collect_options(sub, arguments.own);
  if (!command.words.empty()) arguments.words = sub.get_option(command.words)->results();
  return arguments;
}

}  // namespace

std::optional<std::pair<Command, Arguments>> parse_command_line(int argc, char** argv) {
  const std::vector<Command> commands = all_commands();
  CLI::App app("A hands-on course in GPU memory primitives.", "memlab");
  app.set_version_flag("--version", "memlab " MEMLAB_VERSION);
  app.require_subcommand(0, 1);
  declare_common_options(app);
  Strings names;
  for (const Command& command : commands) {
    declare_command(app, command);
    names.push_back(command.name);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty()) {
      throw Error("{}. The commands are {}; --help explains them", error.what(), join(names));
    }
    throw Error("{}. See `memlab {} --help`", error.what(), app.get_subcommands()[0]->get_name());
  }
  const auto named = std::ranges::find_if(
      commands, [&](const Command& command) { return app.got_subcommand(command.name); });
  const Command& command = named == commands.end() ? commands.front() : *named;
  return std::pair(command, read_arguments(app, command));
}

}  // namespace memlab::runner
