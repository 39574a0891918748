nvcc = find_program('nvcc', required: get_option('cuda'))
if not nvcc.found()
  gpu = declare_dependency(link_with: static_library('gpu', 'without_cuda.c', dependencies: core))
  subdir_done()
endif

gpu_modules = [
  'banded',
  'bilateral',
  'binomial',
  'box',
  'canny',
  'channels',
  'dense',
  'gradient',
  'gradient_bytes',
  'hysteresis',
  'median_codes',
  'median_histogram',
  'median_network',
  'median_sort',
  'narrow',
  'resample',
  'separable',
  'window_sums',
]

gpu_sources = files(
  'bilateral.c',
  'box.c',
  'canny.c',
  'costs.c',
  'device.c',
  'driver.c',
  'gpu.c',
  'launch.c',
  'median.c',
  'narrow.c',
  'patches.c',
  'planes.c',
  'resample.c',
  'stencils.c',
  'window_sums.c',
)

# nvcc knows where its headers are; a distribution's toolkit has them in the default path.
cuda_top = run_command(nvcc, '--dryrun', '-E', '-x', 'cu', '/dev/null', check: true).stderr()
cuda_top = cuda_top.contains('#$ TOP=') ? cuda_top.split('#$ TOP=')[1].split('\n')[0] : '/usr'
cuda_headers = declare_dependency(
  compile_args: cuda_top == '/usr' ? [] : ['-isystem', cuda_top / 'include'],
)

nvcc_options = ['-std=c++17', '-I', meson.project_source_root(), '-Xfatbin=-compress-all']
nvcc_options += get_option('werror') ? ['-Werror=all-warnings'] : []
foreach arch : get_option('gpu_archs')
  nvcc_options += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)
endforeach
nvcc_options += '-gencode=arch=compute_@0@,code=compute_@0@'.format(get_option('gpu_archs')[0])

fatbins = []
foreach module : gpu_modules
  fatbins += custom_target(
    input: 'kernels' / module + '.cu',
    output: module + '.fatbin',
    depfile: module + '.d',
    command: [nvcc, nvcc_options, '-fatbin', '-MD', '-MF', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
embedded = custom_target(
  input: fatbins,
  output: 'module_images.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)

gpu_needs = [core, threads, dependency('dl')]
gpu = declare_dependency(
  link_with: static_library('gpu', gpu_sources, embedded, dependencies: [gpu_needs, cuda_headers]),
  dependencies: gpu_needs,
)
