file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(engine ${sources})
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/generated UNITY_BUILD ON)
set_target_properties(engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/bindings/heap.js)
target_compile_options(engine PRIVATE -Oz)
target_link_libraries(engine PRIVATE svm::svm embind)
target_link_options(engine PRIVATE
  -Os -fwasm-exceptions -Wno-version-check "SHELL:--emit-tsd engine.d.ts"
  "SHELL:--js-library \"${CMAKE_CURRENT_SOURCE_DIR}/bindings/heap.js\""
  # The caller hands over the wasm's bytes, so the module fetches nothing and runs alike everywhere.
  -sMODULARIZE -sEXPORT_ES6 -sMINIMAL_RUNTIME -sENVIRONMENT=web,worker -sFILESYSTEM=0
  # No eval, which a Content Security Policy may forbid.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # A browser optimises a function once it is hot, and the longer the function the later that is done. So
  # Binaryen may not merge a long one into its only caller.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=80
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
