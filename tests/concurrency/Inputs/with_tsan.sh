#!/bin/bash
# Builds a program and the runtime with ThreadSanitizer: with_tsan.sh BUILD_FOLDER PROGRAM.swift OUTPUT
# It needs clang-22 and libclang-rt-22-dev.
set -euo pipefail
build=$1 program=$2 output=$3
runtime=$(dirname "$0")/../../../runtime
flags=(-fsanitize=thread -g -O1 -fPIE)

# With -g, nothing comes prebuilt. Only functions that have the attribute are instrumented.
"$build/bin/apus" -Onone -g -emit-ir "$program" -o - |
  sed -E 's/^(attributes #[0-9]+ = \{)(.*uwtable)/\1 sanitize_thread\2/' |
  clang-22 "${flags[@]}" -O0 -Wno-override-module -c -x ir - -o "$output.o"
clang++-22 "${flags[@]}" -std=c++20 -fno-exceptions -fno-strict-aliasing -I "$runtime" "$output.o" \
  "$runtime"/{access,chunks,fast_paths,heap,object,once,weak,atomics}.cpp "$runtime"/tasks/*.cpp \
  "$build/lib/apus/libapus_runtime.a" -pie -o "$output"
