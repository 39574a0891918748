# Compiled once for each instruction set.
cpu_kernels = files(
  'backend.c',
  'bilateral.c',
  'bilateral_grid.c',
  'bin.c',
  'binomial.c',
  'binomial_floats.c',
  'binomial_opaque.c',
  'binomial_translucent.c',
  'binomial_wide.c',
  'box.c',
  'box_integers.c',
  'box_opaque.c',
  'canny.c',
  'dense.c',
  'finish.c',
  'gradient.c',
  'gradient_bytes.c',
  'guided.c',
  'hysteresis.c',
  'load.c',
  'opaque.c',
  'median/circle.c',
  'median/median.c',
  'median/network.c',
  'median/ranking.c',
  'median/resolve.c',
  'median/square.c',
  'resample.c',
  'ring.c',
  'separable.c',
  'separable_bands.c',
  'sums.c',
  'window_sums.c',
)

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mfma', '-mbmi2']
  instruction_sets += {
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl',
                      '-mprefer-vector-width=512'],
  }
endif

cpu_libraries = []
foreach name, flags : instruction_sets
  cpu_libraries += static_library('cpu_' + name, cpu_kernels,
    c_args: flags + ['-DTS_SET=' + name, '-ffp-contract=fast', '-fno-math-errno',
                     '-fno-trapping-math'],
    dependencies: core,
  )
endforeach

cpu_fallback = declare_dependency(
  link_with: static_library('cpu', 'cpu.c',
    link_whole: cpu_libraries,
    dependencies: [core, threads],
  ),
  dependencies: [core, threads],
)
