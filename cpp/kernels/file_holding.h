// Tells which library a piece of code or data belongs to, and so whose a kernel is.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace sr_kernels {

// The path by which the library was loaded; empty for the program itself. dladdr would also search
// libtorch's symbols, which takes a good part of a millisecond each time.
inline std::string_view file_holding(const void* address) {
  struct Search {
    uintptr_t address;
    std::string_view file;
  } search{reinterpret_cast<uintptr_t>(address), ""};
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* data) {
        auto& search = *static_cast<Search*>(data);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          const uintptr_t offset = search.address - object->dlpi_addr - segment.p_vaddr;
          if (segment.p_type == PT_LOAD && offset < segment.p_memsz)
            search.file = object->dlpi_name;
        }
        return search.file.empty() ? 0 : 1;
      },
      &search);
  return search.file;
}

}  // namespace sr_kernels
