# Compiled once for each instruction set.
cpu_kernels = files(
  'backend.c',
  'rows/load.c',
  'rows/opaque.c',
  'rows/opponent.c',
  'rows/ring.c',
  'rows/store.c',
  'rows/sums.c',
  'rows/window_sums.c',
  'stages/bilateral/bilateral.c',
  'stages/bilateral/grid.c',
  'stages/bilateral/levels.c',
  'stages/bin.c',
  'stages/binomial/binomial.c',
  'stages/binomial/floats.c',
  'stages/binomial/opaque.c',
  'stages/binomial/translucent.c',
  'stages/binomial/wide.c',
  'stages/bloom.c',
  'stages/box/box.c',
  'stages/box/integers.c',
  'stages/box/opaque.c',
  'stages/canny/canny.c',
  'stages/canny/hysteresis.c',
  'stages/defocus/cells.c',
  'stages/defocus/defocus.c',
  'stages/defocus/gather.c',
  'stages/dense.c',
  'stages/depth.c',
  'stages/gradient/bytes.c',
  'stages/gradient/gradient.c',
  'stages/groups/estimate.c',
  'stages/groups/groups.c',
  'stages/groups/members.c',
  'stages/guided.c',
  'stages/hessian.c',
  'stages/known.c',
  'stages/median/any_rank.c',
  'stages/median/bisection.c',
  'stages/median/choice.c',
  'stages/median/circle.c',
  'stages/median/exchanges.c',
  'stages/median/keys.c',
  'stages/median/median.c',
  'stages/median/network.c',
  'stages/median/pivots.c',
  'stages/median/ranking.c',
  'stages/median/resolve.c',
  'stages/median/square.c',
  'stages/median/threshold.c',
  'stages/median/tracking.c',
  'stages/noise/cells.c',
  'stages/noise/floor.c',
  'stages/noise/model.c',
  'stages/noise/noise.c',
  'stages/opening/least.c',
  'stages/opening/opening.c',
  'stages/pointwise.c',
  'stages/pyramid/remap.c',
  'stages/pyramid/summarise.c',
  'stages/resample.c',
  'stages/separable/bands.c',
  'stages/separable/separable.c',
  'stages/shrink.c',
  'stages/sparse.c',
  'stages/spread.c',
)

# On Windows GCC aligns the stack for wide vectors only in functions without unwind tables, and may
# spill them as if it always did. No exception passes through the kernels.
stack_flags = []
if is_windows and cc.get_id() == 'gcc'
  stack_flags = ['-fno-unwind-tables', '-fno-asynchronous-unwind-tables',
                 '-Wa,-muse-unaligned-vector-move']
endif

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mfma', '-mbmi2'] + stack_flags
  instruction_sets += {
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl',
                      '-mprefer-vector-width=512'],
  }
endif

cpu_libraries = []
foreach name, flags : instruction_sets
  flags += ['-DTS_SET=' + name, '-ffp-contract=fast', '-fno-math-errno', '-fno-trapping-math']
  cpu_libraries += static_library('cpu_' + name, cpu_kernels, c_args: flags, dependencies: core)
endforeach

cpu_fallback = declare_dependency(
  link_with: static_library('cpu', 'cpu.c',
    link_whole: cpu_libraries,
    dependencies: core,
  ),
  dependencies: core,
)
