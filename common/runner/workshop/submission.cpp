#include "workshop/submission.hpp"

#include <ranges>
#include "course/locations.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"

namespace memlab::runner {
namespace {

constexpr Limits kUnpackLimits{.time = std::chrono::seconds(20), .output_bytes = size_t{32} << 20};
constexpr size_t kLongestName = 200;
constexpr size_t kMostSubmittedEntries = 5000;
constexpr size_t kMostSubmittedBytes = size_t{16} << 20;

// Decompressing apart from tar puts a limit on what an archive can expand to.
void unpack(const fs::path& archive, const fs::path& tar_file, const fs::path& folder,
            const Sandbox& sandbox) {
  const Finished plain = capture(
      {.argv = {"gzip", "--decompress", "--stdout", "--force", archive}, .limits = kUnpackLimits});
  if (plain.ending != Ending::kExited) {
    throw Error("it unpacks to more than {} MiB", kUnpackLimits.output_bytes >> 20);
  }
  if (!plain.ok()) throw Error("it is damaged ({}). Ask for it again", trim(plain.err));
  write_atomically(tar_file, plain.out);
  const Finished tar =
      sandbox.run({.argv = {"tar", "--extract", "--no-same-owner", "--no-same-permissions",
                            "--file", tar_file, "--directory", folder},
                   .limits = kUnpackLimits},
                  {.readable = {tar_file}, .writable = {folder}});
  // An archive's own permissions could keep its files from being read, or removed afterwards.
  capture({.argv = {"chmod", "--recursive", "u+rwX", folder}});
  if (tar.ok()) return;
  throw Error("it is not an archive from `memlab pack` ({})", split_lines(tar.err + '\n')[0]);
}

/// The entries of the folders that a workspace has, by "folder/file" in lower case. The workspace
/// may be one level down, as it is when someone archives it by hand.
using Listing = std::multimap<std::string, fs::path>;

Listing list_workspace(const fs::path& root) {
  Listing listing;
  size_t entries = 0;
  using Walk = fs::recursive_directory_iterator;
  for (Walk entry(root, fs::directory_options::skip_permission_denied); entry != Walk(); ++entry) {
    if (++entries > kMostSubmittedEntries) {
      throw Error("it holds more than {} files", kMostSubmittedEntries);
    }
    const fs::path& path = entry->path();
    if (entry.depth() == 2 || path.filename() == ".git") entry.disable_recursion_pending();
    listing.emplace(lower(path.parent_path().filename() / path.filename()), path);
  }
  return listing;
}

/// Reads a listing's files, within one budget.
class SubmittedFiles {
 public:
  explicit SubmittedFiles(const fs::path& root) : listing_(list_workspace(root)) {}

  [[nodiscard]] const Listing& listing() const { return listing_; }

  [[nodiscard]] const fs::path* find(const std::string& name) const {
    if (listing_.count(lower(name)) > 1) {
      throw Error("it holds several copies of {}. Name each workspace by itself", name);
    }
    const auto found = listing_.find(lower(name));
    return found == listing_.end() ? nullptr : &found->second;
  }

  // A link could lead to the solutions, or bring a private file into a compiler's message.
  std::string read(const fs::path& file) {
    const std::string name = file.filename();
    if (!fs::is_regular_file(fs::symlink_status(file))) throw Error("{} is not a plain file", name);
    const size_t size = fs::file_size(file);
    if (size > kLargestSubmittedFile) {
      throw Error("{} is larger than {} MiB", name, kLargestSubmittedFile >> 20);
    }
    bytes_ += size;
    if (bytes_ > kMostSubmittedBytes) {
      throw Error("the files come to more than {} MiB", kMostSubmittedBytes >> 20);
    }
    if (std::optional<std::string> text = try_read(file)) return *text;
    throw Error("you may not read {}", name);
  }

  /// An empty object if the file is absent or damaged: the exercises are what counts.
  Json read_state(const std::string& name) {
    const fs::path* file = find(state_dir("") / name);
    try {
      const std::string text = file == nullptr ? "" : read(*file);
      const Json json = Json::parse(is_modest_json(text) ? text : "", nullptr, false);
      return json.is_object() ? json : Json::object();
    } catch (const Error&) {
      return Json::object();
    }
  }

 private:
  Listing listing_;
  size_t bytes_ = 0;
};

void read_own_account(SubmittedFiles& files, Submission& submission) {
  Json label = files.read_state(kPackLabel);
  if (label["version"].is_number() && label["version"] > kPackVersion) {
    throw Error("it was packed by a newer memlab. Update this one");
  }
  const std::string name = label["name"].is_string() ? trim(label.value("name", "")) : "";
  if (!name.empty()) submission.name = name.substr(0, kLongestName);
  Json progress = files.read_state("progress.json");
  if (progress["current"].is_string()) submission.current = progress["current"];
  for (const auto& [exercise, entry] : progress["exercises"].items()) {
    if (entry.contains("hints") && entry["hints"].is_number()) {
      submission.hints_shown[exercise] = entry["hints"];
    }
  }
}

void read_workspace(const fs::path& root, const Exercises& exercises, Submission& submission) {
  SubmittedFiles files(root);
  read_own_account(files, submission);
  for (const Exercise* exercise : exercises) {
    const fs::path* file = files.find(exercise->relative_path());
    if (file == nullptr) continue;
    submission.headers.try_emplace(exercise->chapter);
    try {
      submission.files[exercise] = files.read(*file);
    } catch (const Error& error) {
      submission.unreadable[exercise] = error.what();
    }
  }
  if (submission.headers.empty()) throw Error("it holds no exercise, so it is not a workspace");
  for (const auto& [name, file] : files.listing()) {
    const auto chapter = submission.headers.find(name.substr(0, name.find('/')));
    if (chapter != submission.headers.end() && is_own_header(file) && !fs::is_symlink(file)) {
      chapter->second[file.filename()] = files.read(file);
    }
  }
}

void read_submission(const Exercises& exercises, const Sandbox& sandbox, Submission& submission) {
  const fs::path path = fs::canonical(submission.path);
  if (fs::is_directory(path)) return read_workspace(path, exercises, submission);
  if (!fs::is_regular_file(path)) throw Error("it is neither a folder nor an archive");
  const ScratchFolder scratch(cache_dir());
  unpack(path, scratch / "archive.tar", make_open_folder(scratch / "unpacked"), sandbox);
  read_workspace(scratch / "unpacked", exercises, submission);
}

// The last part of each path that tells it from all others: "ada" for /home/ada/my-course.
Strings telling_names(const Strings& paths) {
  std::vector<Strings> backwards;
  std::map<std::pair<size_t, std::string>, int> uses;
  for (const std::string& path : paths) {
    Strings& parts = backwards.emplace_back();
    for (const fs::path& part : fs::absolute(path).lexically_normal()) {
      if (!part.empty()) parts.insert(parts.begin(), part);
    }
    for (size_t i = 0; i < parts.size(); ++i) ++uses[{i, parts[i]}];
  }
  Strings names;
  for (const Strings& parts : backwards) {
    size_t i = 0;
    while (i < parts.size() && uses[{i, parts[i]}] > 1) ++i;
    names.push_back(replace_all(parts[i % parts.size()], ".tar.gz", ""));
  }
  return names;
}

}  // namespace

bool is_own_header(const fs::path& file) {
  return contains(Strings{".h", ".hpp", ".cuh"}, lower(file.extension())) &&
         !file.filename().string().starts_with('.');
}

bool is_modest_json(const std::string& text) {
  constexpr ptrdiff_t kMostMarks = 4000;  // The progress file of 60 exercises has about 300.
  return std::ranges::count_if(text, [](char c) { return c == '[' || c == '{' || c == ':'; }) <=
         kMostMarks;
}

std::vector<Submission> read_submissions(const Strings& paths, const Exercises& exercises,
                                         const Sandbox& sandbox) {
  const Strings names = telling_names(paths);
  std::vector<Submission> submissions(paths.size());
  in_parallel("reading", names, [&](size_t i) {
    Submission& submission = submissions[i] = {.path = paths[i], .name = names[i]};
    try {
      read_submission(exercises, sandbox, submission);
    } catch (const fs::filesystem_error& error) {
      submission = {paths[i], submission.name, "it cannot be read: " + error.code().message()};
    } catch (const Error& error) {
      submission = {paths[i], submission.name, error.what()};
    }
  });
  // Login names are often alike: every dev container has the same.
  std::map<std::string, int> bearers;
  for (const Submission& submission : submissions) ++bearers[submission.name];
  for (auto [submission, name] : std::views::zip(submissions, names)) {
    if (bearers[submission.name] > 1) submission.name += " (" + name + ')';
  }
  return submissions;
}

}  // namespace memlab::runner
