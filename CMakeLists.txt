cmake_minimum_required(VERSION 3.24)
project(svm VERSION 0.2.0 LANGUAGES CXX)

option(SVM_TESTS "Build the core's tests" ${PROJECT_IS_TOP_LEVEL})
option(SVM_BENCH "Build the native benchmark" OFF)
option(SVM_SANITIZE "Use the address and undefined-behaviour sanitizers" OFF)
option(SVM_NATIVE "Use every instruction of this processor; programs that link the library then do too" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

include(FetchContent)
FetchContent_Declare(Eigen3
  GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 5.0.1 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG)
# A fetched Eigen must install its own package, since ours depends on it.
set(EIGEN_BUILD_CMAKE_PACKAGE ON)
FetchContent_MakeAvailable(Eigen3)

# Never -ffast-math: it would remove the NaN checks and break the rounding bounds.
if(EMSCRIPTEN)
  # Eigen stays scalar under wasm unless it gets both SIMD flags.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
elseif(SVM_SANITIZE)
  # Instrumented Eigen is slow to optimise fully, and this keeps its assertions on.
  set(CMAKE_CXX_FLAGS_RELWITHDEBINFO "-O1 -g1")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()

if(SVM_TESTS)
  enable_testing()
  add_subdirectory(tests/core)
endif()
if(SVM_BENCH)
  add_executable(svm-bench tests/bench/native.cpp)
  target_link_libraries(svm-bench PRIVATE svm::svm)
endif()
