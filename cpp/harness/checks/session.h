// Runs trials one after another on one Static Runtime, and compares each run with the reference.
#pragma once

#include "harness/checks/probe.h"
#include "harness/jit/static_graph.h"

namespace optest {

struct Session {
  GraphForm form;
  std::vector<Trial*> runs;

  Verdict judge() const;
  // `judged` is the trial that the script already has as `args`.
  void write(const Trial& judged, Script& script) const;
};

const StaticGraph& graph_for(Trial& trial, GraphForm form);
// What the graph runs for the trial, or nothing where Static Runtime cannot be judged on it.
std::optional<Kernel> kernel_in_graph(Trial& trial, GraphForm form);
// Whether the memory planner can hold the trial's results, which it must for a second run.
bool can_be_planned(const Trial& trial);
bool is_ours(Kernel kernel);

// Defines `module` in the script, and returns the text that calls it on the list `a`.
std::string write_module(Trial& trial, GraphForm form, Script& script);

Probe session_probe(const char* check, const char* name,
                    std::function<std::optional<Kernel>(Trial&)> kernel,
                    std::function<Session(Trial&)> session);

}  // namespace optest
