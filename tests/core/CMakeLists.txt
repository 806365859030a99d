FetchContent_Declare(doctest
  GIT_REPOSITORY https://github.com/doctest/doctest.git GIT_TAG v2.5.2 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG)
set(DOCTEST_NO_INSTALL ON)
FetchContent_MakeAvailable(doctest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(svm-tests ${sources})
target_include_directories(svm-tests PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(svm-tests PRIVATE svm::svm doctest::doctest)
add_test(NAME core COMMAND svm-tests)
