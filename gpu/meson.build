nvcc = find_program('nvcc', required: get_option('cuda'))
if not nvcc.found()
  gpu = declare_dependency(link_with: static_library('gpu', 'without_cuda.c', dependencies: core))
  subdir_done()
endif

gpu_modules = [
  'kernels/blocks.cu',
  'kernels/channels.cu',
  'kernels/extend.cu',
  'kernels/window_sums.cu',
  'stages/bilateral/bilateral.cu',
  'stages/bin/bin.cu',
  'stages/binomial/binomial.cu',
  'stages/bloom/bloom.cu',
  'stages/box/box.cu',
  'stages/canny/canny.cu',
  'stages/canny/hysteresis.cu',
  'stages/defocus/defocus.cu',
  'stages/dense/dense.cu',
  'stages/depth/depth.cu',
  'stages/gradient/bytes.cu',
  'stages/gradient/gradient.cu',
  'stages/groups/groups.cu',
  'stages/hessian/hessian.cu',
  'stages/known/known.cu',
  'stages/median/codes.cu',
  'stages/median/histogram.cu',
  'stages/median/network.cu',
  'stages/median/sort.cu',
  'stages/median/threshold.cu',
  'stages/opening/opening.cu',
  'stages/pointwise/pointwise.cu',
  'stages/pyramid/remap.cu',
  'stages/pyramid/summarise.cu',
  'stages/resample/resample.cu',
  'stages/separable/banded.cu',
  'stages/separable/narrow.cu',
  'stages/separable/separable.cu',
  'stages/shrink/shrink.cu',
  'stages/sparse/sparse.cu',
  'stages/spread/spread.cu',
]

gpu_sources = files(
  'card.c',
  'costs.c',
  'device.c',
  'driver.c',
  'gpu.c',
  'launch.c',
  'launchers/blocks.c',
  'launchers/patches.c',
  'launchers/planes.c',
  'launchers/stencils.c',
  'launchers/window_sums.c',
  'stages/bilateral/bilateral.c',
  'stages/bin/bin.c',
  'stages/binomial/binomial.c',
  'stages/bloom/bloom.c',
  'stages/box/box.c',
  'stages/canny/canny.c',
  'stages/defocus/defocus.c',
  'stages/dense/dense.c',
  'stages/depth/depth.c',
  'stages/gradient/gradient.c',
  'stages/groups/groups.c',
  'stages/guided/guided.c',
  'stages/hessian/hessian.c',
  'stages/known/known.c',
  'stages/median/median.c',
  'stages/noise/noise.c',
  'stages/opening/opening.c',
  'stages/pointwise/pointwise.c',
  'stages/pyramid/pyramid.c',
  'stages/resample/resample.c',
  'stages/separable/separable.c',
  'stages/shrink/shrink.c',
  'stages/sparse/sparse.c',
  'stages/spread/spread.c',
)

# nvcc knows where its headers are; a distribution's toolkit has them in the default path.
cuda_top = run_command(nvcc, '--dryrun', '-E', '-x', 'cu', '/dev/null', check: true).stderr()
cuda_top = cuda_top.contains('#$ TOP=') ? cuda_top.split('#$ TOP=')[1].split('\n')[0] : '/usr'
cuda_headers = declare_dependency(
  compile_args: cuda_top == '/usr' ? [] : ['-isystem', cuda_top / 'include'],
)

nvcc_version = run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0]

# Machine code serves its architecture and the later ones of the same first digits.
gpu_archs = get_option('gpu_archs')
if gpu_archs == ['native']
  found = run_command(find_program('native-arch'), check: true).stdout().strip()
  gpu_archs = found == '' ? [] : [found]
endif
if gpu_archs.length() == 0
  gpu_archs = nvcc_version.version_compare('<13') ? ['60', '70'] : ['75']
  gpu_archs += ['80', '90'] + (nvcc_version.version_compare('>=12.8') ? ['100', '120'] : [])
endif

# Desktop cards run doubles at 1/32 or 1/64 of their speed. Drivers before 550 cannot unpack
# what a --compress-mode makes.
nvcc_options = ['-std=c++17', '-I', meson.project_source_root(), '-Wno-deprecated-gpu-targets',
                '-Xptxas=--warn-on-double-precision-use', '-Xfatbin=-compress-all']
nvcc_options += get_option('werror') ? ['-Werror=all-warnings'] : []
oldest_arch = 999
newest_arch = 0
foreach arch : gpu_archs
  nvcc_options += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)
  oldest_arch = arch.to_int() < oldest_arch ? arch.to_int() : oldest_arch
  newest_arch = arch.to_int() > newest_arch ? arch.to_int() : newest_arch
endforeach
nvcc_options += '-gencode=arch=compute_@0@,code=compute_@0@'.format(newest_arch)

fatbins = []
foreach module : gpu_modules
  fatbins += custom_target(
    input: module,
    output: module.underscorify() + '.fatbin',
    depfile: module.underscorify() + '.d',
    command: [nvcc, nvcc_options, '-fatbin', '-MD', '-MF', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
embedded = custom_target(
  input: fatbins,
  output: 'fatbins.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)
kernel_list = custom_target(
  input: gpu_modules,
  output: 'kernel_list.h',
  command: [find_program('list-kernels'), meson.project_source_root(), '@INPUT@'],
  capture: true,
)

gpu_headers = declare_dependency(sources: kernel_list, dependencies: cuda_headers)
gpu = declare_dependency(
  link_with: static_library('gpu', gpu_sources, embedded,
    c_args: '-DTS_NEWEST_ARCH=@0@'.format(newest_arch),
    dependencies: [core, gpu_headers],
  ),
  dependencies: core,
)
