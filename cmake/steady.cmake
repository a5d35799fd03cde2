# Flags that keep a strategy's speed from depending on the code around it. The built-in strategies
# get them, and so does every target that links coppice::bench.

# Where a function or a jump happens to lie moves a loop's time by 10%.
set(alignment_flags_GNU -falign-functions=64)
set(alignment_flags_Clang -falign-functions=64)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    list(APPEND alignment_flags_GNU -Wa,-mbranches-within-32B-boundaries)
    list(APPEND alignment_flags_Clang -mbranches-within-32B-boundaries)
endif()
set(alignment_flags ${alignment_flags_${CMAKE_CXX_COMPILER_ID}})

# Within its default budgets, g++ inlines only some of the walker's unrolled levels, and which ones
# depends on unrelated code in the file. That moves a strategy's cost by tens of percent.
set(inlining_flags_GNU --param=large-unit-insns=200000 --param=max-inline-insns-single=2000
                       --param=large-stack-frame-growth=100000)
set(inlining_flags ${inlining_flags_${CMAKE_CXX_COMPILER_ID}})

# A user's compiler may differ from ours. A target with COPPICE_KEEP_FLAGS gets none.
function(coppice_pass_on_steady_flags target)
    set(is_wanted "$<NOT:$<BOOL:$<TARGET_PROPERTY:COPPICE_KEEP_FLAGS>>>")
    foreach(compiler GNU Clang)
        foreach(flag IN LISTS alignment_flags_${compiler} inlining_flags_${compiler})
            target_compile_options(${target} INTERFACE
                "$<$<AND:$<COMPILE_LANG_AND_ID:CXX,${compiler}>,${is_wanted}>:${flag}>")
        endforeach()
    endforeach()
endfunction()
