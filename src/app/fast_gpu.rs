//! A Windows laptop with two GPUs gives a program the slow one, unless its executable exports
//! these two numbers. NVIDIA's driver looks for the first, and AMD's for the second.

#[unsafe(export_name = "NvOptimusEnablement")]
#[used]
static NVIDIA: u32 = 1;

#[unsafe(export_name = "AmdPowerXpressRequestHighPerformance")]
#[used]
static AMD: u32 = 1;

// An executable exports nothing by itself. Linkers read this section as more options, which spares
// every program a build script.
core::arch::global_asm!(
    ".section .drectve,\"yni\"",
    ".ascii \" -export:NvOptimusEnablement,data -export:AmdPowerXpressRequestHighPerformance,data\"",
    ".text",
);
