#include "test_utils.h"

#include <gtest/gtest.h>
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/runtime/interpreter.h>
#include <torch/csrc/jit/runtime/static/impl.h>

void torch::jit::test::testStaticRuntime(const std::string& ir,
                                         const std::vector<c10::IValue>& arguments,
                                         const std::vector<c10::IValue>& larger, bool, bool, bool) {
  const auto graph = std::make_shared<Graph>();
  parseIR(ir, graph.get());
  StaticModule module(graph->copy());
  for (const auto& inputs : {arguments, larger}) {
    if (inputs.empty()) continue;
    Stack stack = inputs;
    InterpreterState(Code(graph, "")).run(stack);
    EXPECT_TRUE(module(inputs).toTensor().allclose(stack[0].toTensor(), 1e-5, 1e-8, true));
  }
}

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
