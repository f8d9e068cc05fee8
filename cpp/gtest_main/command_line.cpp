#include "gtest_main/command_line.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <climits>
#include <filesystem>

#include "engine/run/snapshot_file.h"

namespace optest {
namespace {

constexpr const char* kPurpose =
    "Runs op tests in worker processes, so that a crash or a hang costs one op only.\n"
    "It takes GoogleTest's flags too, which --gtest_help lists.";
constexpr const char* kFooter = R"(Examples:
  op_tests --brief
  op_tests --ops 'atan2,scatter.src,linalg_*' --seed 3
  op_tests --load ./libmy_kernels.so --ops gelu
  op_tests --device cuda --results cuda.json --gtest_output=xml:junit.xml
  GTEST_TOTAL_SHARDS=4 GTEST_SHARD_INDEX=0 op_tests --results shard0.json

Exit status: 0 all is well; 1 a test failed; 2 bad usage or input, nothing was compared, or an
output could not be written.)";
constexpr std::string_view kFlagFile = "--gtest_flagfile=";

template <class Number>
Number parse_number(const std::string& name, const std::string& text, Number least, Number most,
                    const std::string& wanted) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || *end != '\0' || !(number >= least && number <= most)) {
    throw SetupError(name + " takes " + wanted + ", not '" + text + "'");
  }
  return number;
}

template <class Integer>
Integer parse_integer(const std::string& name, const std::string& text, Integer least,
                      Integer most) {
  return parse_number(
      name, text, least, most,
      "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

Shard shard_from_environment() {
  const char* total = std::getenv("GTEST_TOTAL_SHARDS");
  const char* index = std::getenv("GTEST_SHARD_INDEX");
  if (!total && !index) return {};
  if (!total || !index) throw SetupError("set both GTEST_TOTAL_SHARDS and GTEST_SHARD_INDEX");
  const int count = parse_integer("GTEST_TOTAL_SHARDS", total, 1, INT_MAX);
  return {parse_integer("GTEST_SHARD_INDEX", index, 0, count - 1), count};
}

// GoogleTest would answer a line that it cannot read by running nothing, with status 0.
void read_flag_file(CommandLine& line, const std::string& path) {
  std::ifstream file(path);
  if (std::error_code error; !file || std::filesystem::is_directory(path, error)) {
    throw SetupError("--gtest_flagfile: cannot read '" + path + "'");
  }
  line.options.inputs.push_back({"the flag file", path});
  for (const auto& flag : split(std::string(std::istreambuf_iterator<char>(file), {}), '\n')) {
    if (flag.starts_with(kFlagFile)) throw SetupError("'" + path + "' names another flag file");
    line.googletest.push_back(flag);
  }
}

void add_options(CLI::App& app, CommandLine& line) {
  Options& options = line.options;
  Settings& settings = options.settings;
  const auto add = [&](const std::string& name, const char* value, const char* help, auto take) {
    return app.add_option(name, CLI::callback_t(), help)
        ->type_name(value)
        ->take_all()
        ->each([=](const std::string& text) {
          if (text.empty() || text.starts_with("--")) throw SetupError(name + " needs a value");
          take(text);
        });
  };
  const auto into = [](std::string& field) { return [&](auto& text) { field = text; }; };
  add("--ops", "LIST", "Names or globs, such as 'sum,add.Tensor,linalg_*'; repeatable",
      [&](auto& text) {
        const auto patterns = split(text, ',');
        if (patterns.empty()) throw SetupError("--ops names no op");
        options.ops.insert(options.ops.end(), patterns.begin(), patterns.end());
      });
  add("--device", "NAME", "cpu (the default), cuda, cuda:1, or a loaded library's",
      into(settings.device));
  add("--seed", "N", "Of the inputs (default 0)",
      [&](auto& text) { settings.seed = parse_integer<uint64_t>("--seed", text, 0, UINT64_MAX); });
  add("--load", "LIBRARY", "Your own kernels, ops or device; repeatable", [&](auto& path) {
    if (!CLI::ExistingFile(path).empty())
      throw SetupError("--load: there is no file '" + path + "'");
    settings.libraries.push_back(std::filesystem::absolute(path));
    options.inputs.push_back({"the library", path});
  });
  add("--kernels", "MODE", "generated (the default), all, or stock for libtorch's alone",
      [&](auto& mode) {
        const Words& modes = words_of(KernelsMode());
        if (!modes.has(mode))
          throw SetupError("--kernels takes generated, all or stock, not '" + mode + "'");
        settings.kernels = KernelsMode(std::ranges::find(modes, mode) - modes.begin());
      });
  add("--checks", "LIST", "Names of checks, default or all",
      [&](auto& list) { settings.checks = CheckList(list); });
  add("--explore", "SECONDS", "Also draw new combinations of the sweeps for so long",
      [&](auto& text) {
        options.explore =
            parse_number("--explore", text, 1e-3, 1e9, "a positive number of seconds");
      });
  app.add_flag("--vast", settings.vast, "Also try tensors of over 2^31 elements, one op at a time");
  add("--results", "FILE", "Write the results as JSON", into(options.results));
  add("--snapshot", "FILE", "Store some inputs and results of each op", [&](auto& path) {
    options.snapshot = path;
    settings.stores_cases = true;
  });
  add("--against", "FILE", "Also run a snapshot's inputs, and compare with its results",
      [&](auto& path) {
        settings.against = std::make_shared<Snapshot>(read_snapshot(path));
        options.inputs.push_back({"the snapshot", path});
      });
  add("--jobs", "N", "Worker processes (default: one for each core)",
      [&](auto& text) { options.jobs = parse_integer("--jobs", text, 1, kMaxJobs); });
  add("--timeout", "SECONDS", "The limit of each step of a test (default 60)", [&](auto& text) {
    options.timeout = parse_number("--timeout", text, 1e-3, 1e9, "a positive number of seconds");
  });
  add("--rerun-prefix", "TEXT", "How the command that reruns a failure starts",
      into(options.rerun_prefix));
  app.add_flag("!--no-known-failures", settings.known_failures, "Let known failures fail");
  app.add_flag("--brief", options.brief, "Print only the failures and the summary");
  app.add_flag("--show-output", options.show_output, "Pass on what the kernels print");
  app.add_flag("--skip-absent-device", line.skip_absent_device, "Exit with 77 if it is absent");
  // These are for `codegen test`, and the empty group hides them.
  add("--import", "MODULE", "", [&](auto& module) {
    if (!settings.importer) throw SetupError("--import needs Python; use `python -m codegen test`");
    settings.imports.add(module);
    settings.libraries.push_back(module);
  })->group("");
  add("--python", "FILE", "", into(settings.python))->group("");
  app.add_flag("--inside-python", settings.is_inside_python)->group("");
  add("--plan", "FILE", "", into(line.plan))->group("");
  add("--kernels-library", "FILE", "", into(settings.kernels_library))->group("");
  add("--raw-values", "FILE", "", into(settings.raw_values_library))->group("");
}

[[noreturn]] void refuse(const CLI::App& app, const std::string& word) {
  if (!word.starts_with('-')) {
    throw SetupError("unexpected argument '" + word + "'; to select ops, use --ops LIST");
  }
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  const std::string name = word.substr(0, word.find('='));
  throw SetupError("unknown option '" + name + "'" + nearest_hint(name, names));
}

}  // namespace

std::optional<CommandLine> parse_command_line(int argc, char** argv,
                                              decltype(Settings::importer) importer) {
  CommandLine line{.options = {}, .plan = {}, .googletest = {argv[0]}};
  Options& options = line.options;
  CLI::App app(kPurpose, "op_tests");
  app.footer(kFooter)->allow_extras();
  options.settings.importer = importer;
  add_options(app, line);
  options.rerun_prefix = shell_quoted(argv[0]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::puts(app.help().c_str());
    return std::nullopt;
  }
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with("--gtest_")) refuse(app, word);
    word.starts_with(kFlagFile) ? read_flag_file(line, word.substr(kFlagFile.size()))
                                : line.googletest.push_back(word);
  }
  const auto program = std::filesystem::read_symlink("/proc/self/exe");
  std::string& kernels = options.settings.kernels_library;
  const bool wants_all = options.settings.kernels == KernelsMode::all;
  const std::string library = wants_all ? "libsr_all_kernels.so" : "libsr_kernels.so";
  if (line.plan.empty()) kernels = program.parent_path() / library;
  if (!kernels.empty() && options.settings.has_our_kernels() && !kernels.ends_with(library)) {
    throw SetupError(
        "this op_tests was left by a run with other --kernels; run `codegen test` again");
  }
  if (wants_all && !kernels.empty() && !std::filesystem::exists(kernels))
    throw SetupError("--kernels all: there is no " + kernels + "; build the target sr_all_kernels");
  options.inputs.push_back({"the program", program});
  if (!kernels.empty()) options.inputs.push_back({"the library", kernels});
  if (options.settings.vast) {
    options.jobs = 1;
    if (available_memory() < kBytesIfVast) {
      throw SetupError("--vast needs " + std::to_string(kBytesIfVast >> 30) +
                       " GiB of free memory");
    }
  }
  if (options.settings.checks.names(Check::drift) && !options.settings.against)
    throw SetupError("--checks drift needs --against FILE");
  options.shard = shard_from_environment();
  return line;
}

}  // namespace optest
