# How every Muster target is built.

find_program(MUSTER_CCACHE ccache)
if(MUSTER_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this setting it caches nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${MUSTER_CCACHE})
endif()
find_program(MUSTER_MOLD mold)
if(MUSTER_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Some libraries ask for it, and a precompiled header must agree with all that use it.
add_compile_options(-pthread)

# The programs name no folder of the machine that built them. A packager's flags may see to that.
if(NOT CMAKE_CXX_FLAGS MATCHES "-ffile-prefix-map")
  add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                      -ffile-prefix-map=${PROJECT_BINARY_DIR}/=)
endif()

# muster_target(NAME LIBRARY|PROGRAM FOLDER [USES target...] [PRIVATE target...] [PCH target])
#
# Builds every .cc file under FOLDER; a library leaves out main.cc. Files are compiled in batches,
# because the protobuf and gRPC headers cost more to parse than most files do to compile. So names
# in anonymous namespaces must be unique within their enclosing namespace.
function(muster_target name kind folder)
  cmake_parse_arguments(arg "" PCH "USES;PRIVATE" ${ARGN})
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  if(kind STREQUAL "LIBRARY")
    list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
    add_library(${name} STATIC ${sources})
  else()
    add_executable(${name} ${sources})
  endif()
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(arg_PCH)
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH})
  endif()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  muster_batch(${folder} ${sources})
  muster_warnings(${name})
endfunction()

# muster_batch(ROOT FILE...): a large folder is cut into even batches, and small ones share a batch.
# So a new file rebuilds only its neighbours.
function(muster_batch root)
  set(most 16)
  set(folders ${ARGN})
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  set(room 0)
  foreach(folder IN LISTS folders)
    file(GLOB files ${folder}/*.cc)
    list(LENGTH files count)
    if(count GREATER room)
      file(RELATIVE_PATH stem ${root} ${folder})
      set(room ${most})
    endif()
    math(EXPR room "${room} - ${count}")
    math(EXPR batches "(${count} + ${most} - 1) / ${most}")
    set(index 0)
    foreach(file IN LISTS files)
      math(EXPR batch "${index} * ${batches} / ${count}")
      string(MAKE_C_IDENTIFIER "in_${stem}_${batch}" group)
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
      math(EXPR index "${index} + 1")
    endforeach()
  endforeach()
endfunction()

# muster_pch(NAME HEADER [target...]): precompiles cmake/pch/HEADER for targets to share. They must
# be built with the optimisation level of the folder that calls this.
function(muster_pch name header)
  set(empty ${PROJECT_BINARY_DIR}/generated/empty.cc)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(${name} OBJECT ${empty})
  target_link_libraries(${name} PRIVATE protobuf::libprotobuf absl::strings ${ARGN})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/${header})
endfunction()

# muster_main(NAME FILE LIBRARY): a program that is one main() over a library.
function(muster_main name file library)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE ${library})
  muster_warnings(${name})
endfunction()

function(muster_warnings name)
  # Designated initialisers leave out the fields that keep their defaults.
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                         $<$<BOOL:${MUSTER_WERROR}>:-Werror>)
endfunction()

# muster_embed(TARGET FILE NAME): lets TARGET `#include "embedded/NAME.inc"`, a string literal that
# holds the bytes of FILE.
function(muster_embed target file name)
  set(output ${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(${target} PRIVATE ${output})
endfunction()
