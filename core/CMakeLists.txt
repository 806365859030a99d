add_library(svm)
add_library(svm::svm ALIAS svm)
target_compile_features(svm PUBLIC cxx_std_20)
target_include_directories(svm
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_link_libraries(svm PUBLIC Eigen3::Eigen)
target_compile_options(svm PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
# Eigen aligns its arrays for the instruction set, so the library and its callers must agree on one.
if(SVM_NATIVE)
  target_compile_options(svm PUBLIC -march=native)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
target_sources(svm PRIVATE ${sources})
# Each folder compiles as one unit, so that Eigen is parsed a few times and not once a file.
set_target_properties(svm PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The page has a size limit, so only the code that every kernel value passes through is optimised for speed.
if(EMSCRIPTEN)
  target_compile_options(svm PRIVATE -Os)
  set_source_files_properties(src/kernel/exponential.cpp src/kernel/product.cpp src/sum/gaussian_grid.cpp
    src/kernel/dot_products.cpp src/kernel/lattice.cpp
    src/kernel/wide_rows.cpp src/kernel/wide_table.cpp src/kernel/gram.cpp src/matrix.cpp src/formula/passes.cpp
    src/field/outputs.cpp
    PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(src/checks.cpp src/error.cpp src/model/validate.cpp src/training/diagnosis.cpp
    PROPERTIES COMPILE_OPTIONS -Oz SKIP_UNITY_BUILD_INCLUSION ON)
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(svmConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS svm EXPORT svmTargets)
install(DIRECTORY include/svm TYPE INCLUDE)
install(EXPORT svmTargets NAMESPACE svm:: DESTINATION lib/cmake/svm)
install(FILES svmConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/svmConfigVersion.cmake DESTINATION lib/cmake/svm)
