#include "workshop/gpu_diagnosis.hpp"

#include <unistd.h>

#include <cstdlib>

#include "course/locations.hpp"
#include "execution/gpu.hpp"
#include "execution/toolchain.hpp"
#include "support/error.hpp"
#include "workshop/probe.hpp"
#include "workshop/slurm.hpp"

namespace memlab::runner {
namespace {

constexpr const char* kNvidiaVendorId = "0x10de";
constexpr const char* kAmdVendorId = "0x1002";
constexpr const char* kInstallDriver =
    "sudo apt-get install nvidia-driver  # from non-free; then reboot";

// The PCI bus lists a card whether or not it has a driver.
bool has_card_from(const std::string& vendor) {
  std::error_code absent;
  for (const auto& device : fs::directory_iterator("/sys/bus/pci/devices", absent)) {
    const std::string kind = try_read(device.path() / "class").value_or("");
    const bool computes = kind.starts_with("0x03") || kind.starts_with("0x12");  // Or accelerates.
    if (computes && try_read(device.path() / "vendor").value_or("").starts_with(vendor))
      return true;
  }
  return false;
}

Observation unusable_gpu(const std::string& detail, const std::string& fix) {
  return {"gpu", Health::kWarning, detail, fix};
}

std::optional<Observation> hidden_by(const std::string& variable) {
  if (!hides_all_gpus(variable.c_str())) return std::nullopt;
  return unusable_gpu("there is one, but " + variable + " hides it", "unset " + variable);
}

Observation why_no_gpu() {
  if (on_path("nvidia-smi")) {
    if (const auto hidden = hidden_by("CUDA_VISIBLE_DEVICES")) return *hidden;
    const Finished answer = capture({.argv = {"nvidia-smi"}, .limits = {std::chrono::seconds(30)}});
    const std::string said = trim(first_lines(answer.out + answer.err, 2));
    if (said.contains("mismatch")) {
      return unusable_gpu("NVIDIA's driver was updated while running: " + said, "sudo reboot");
    }
    if (answer.ok()) {
      return unusable_gpu("NVIDIA's driver is too old to name the card's architecture",
                          kInstallDriver);
    }
    if (has_card_from(kNvidiaVendorId)) {
      return unusable_gpu("NVIDIA's driver does not answer: " + said, "sudo modprobe nvidia");
    }
  } else if (has_card_from(kNvidiaVendorId)) {
    return unusable_gpu("an NVIDIA card is present, without NVIDIA's driver", kInstallDriver);
  }
  if (has_card_from(kAmdVendorId)) {
    if (!fs::exists("/dev/kfd")) {
      return unusable_gpu("an AMD card is present, without /dev/kfd", "sudo modprobe amdgpu");
    }
    if (access("/dev/kfd", R_OK | W_OK) != 0) {
      return unusable_gpu("an AMD card is present, but you may not use /dev/kfd",
                          "sudo usermod -aG render,video $USER  # then log in again");
    }
    return hidden_by("HIP_VISIBLE_DEVICES")
        .value_or(unusable_gpu("an AMD card is present, but its driver cannot compute on it", ""));
  }
  return {"gpu", Health::kNote, "none found, and the course needs none"};
}

std::string toolkit_fix(const std::string& target) {
  if (site_file()) return "module avail  # then name the GPU's compiler under 'modules'";
  return target.starts_with("sm_")
             ? "export CUDA_HOME=DIR  # where the CUDA toolkit, 12 or later, is installed"
             : "export ROCM_PATH=DIR  # where a ROCm that supports this card is installed";
}

Observation failed_probe(const Outcome& probe) {
  const std::string said = trim(first_lines(probe.compiler_messages + probe.finished.err, 6));
  std::string fix = toolkit_fix(probe.job.place.target);
  if (said.contains("driver version is insufficient") && !site_file()) {
    fix = "sudo apt-get install nvidia-driver  # or use a toolkit no newer than the driver";
  }
  return unusable_gpu(fmt::format("{} is unusable. A trial kernel failed ({}):\n{}",
                                  probe.job.place.target, probe.reason, said),
                      fix);
}

// Preparing AMD's compiler installs Debian's HIP if there is no ROCm, and a diagnosis must not.
bool has_hip_headers() {
  const char* rocm = std::getenv("ROCM_PATH");
  return fs::exists(fs::path(rocm == nullptr ? "/opt/rocm" : rocm) / "include" / "hip") ||
         fs::exists("/usr/include/hip");
}

std::optional<Place> find_gpu_compiler(const std::string& target, Observations& observations) {
  try {
    if (!site_file() && target.starts_with("gfx") && !has_hip_headers()) {
      throw Error("ROCm is not installed");
    }
    return Place{.simulated = false, .target = target, .toolchain = &gpu_toolchain(target)};
  } catch (const Error& error) {
    observations.push_back(unusable_gpu(
        fmt::format("{} has no compiler: {}", target, trim(first_lines(error.what(), 6))),
        toolkit_fix(target)));
    return std::nullopt;
  }
}

void try_kernel(const Place& place, bool may_run, GpuDiagnosis& diagnosis) {
  const Job job = probe_job(place);
  if (!may_run && build(job).ok) {
    diagnosis.place = place;
    diagnosis.observations.push_back(
        {"gpu", Health::kNote, "a kernel compiles for " + place.target + ". Running it takes a job",
         command_name() + " doctor --on gpu"});
    return;
  }
  const Outcome probe = run_jobs({job})[0];
  if (probe.status == Status::kPass) {
    diagnosis = {diagnosis.observations, place, probe};
    diagnosis.observations.push_back(
        {"gpu", Health::kOk,
         fmt::format("{} ({}) ran a kernel correctly", probed(probe, "device"), place.target)});
  } else {
    diagnosis.observations.push_back(failed_probe(probe));
  }
  for (const std::string& fact : Strings{"compiler", "runtime", "driver"}) {
    const std::string version = probed(probe, fact);
    if (!version.empty()) diagnosis.observations.push_back({"gpu " + fact, Health::kOk, version});
  }
}

}  // namespace

GpuDiagnosis diagnose_gpu(bool may_queue) {
  GpuDiagnosis diagnosis;
  try {
    if (const Site* cluster = site()) {
      load_site_modules();
      require_acceptable_request(*cluster);
      diagnosis.observations.push_back(
          {"slurm", Health::kOk, "accepts " + join(cluster->request, " ")});
    }
    if (!gpu_target()) return {{why_no_gpu()}};
    if (const auto place = find_gpu_compiler(*gpu_target(), diagnosis.observations)) {
      try_kernel(*place, may_queue || !site_file(), diagnosis);
    }
  } catch (const Error& error) {
    diagnosis.observations.push_back(site_file()
                                         ? Observation{"slurm", Health::kProblem, error.what()}
                                         : unusable_gpu(error.what(), ""));
  }
  return diagnosis;
}

}  // namespace memlab::runner
