add_test_setup('strict', env: {'TESSERA_STRICT': '1'}, is_default: true)

# Those for Windows' GIMP are in windows/, and start from the package.
tests_in_gimp = gimpui.found() and not is_windows

test_support = declare_dependency(
  link_with: static_library('test-support',
    'reference/background.c',
    'reference/bilateral.c',
    'reference/blocks.c',
    'reference/canny.c',
    'reference/clarity.c',
    'reference/detail.c',
    'reference/gradients.c',
    'reference/means.c',
    'reference/median.c',
    'reference/optics.c',
    'reference/picture.c',
    'reference/reference.c',
    'reference/ridges.c',
    'support/accuracy.c',
    'support/case.c',
    'support/checks.c',
    'support/expectation.c',
    'support/image.c',
    'support/large_job.c',
    'support/paint.c',
    'support/random_graph.c',
    'support/run.c',
    'support/settings.c',
    'support/trials.c',
    'support' / system + '.c',
    dependencies: [engine, filters],
  ),
  # What support/windows.c needs; and the least stack that a host may give its threads.
  link_args: is_windows ? ['-Wl,-u,in_new_process,--disable-dynamicbase,--stack,0x100000'] : [],
  dependencies: [engine, filters],
)

# Sanitizers make the random tests some twenty times slower, and an emulated processor more so.
fewer_cases = {}
fewest_cases = {'sweep': ['--cases', '6'], 'properties': ['--cases', '2'], 'graphs': ['20']}
if get_option('b_sanitize') != 'none'
  fewer_cases = {'sweep': ['--cases', '40'], 'properties': ['--cases', '10'], 'graphs': ['100']}
elif meson.is_cross_build() and not is_windows
  fewer_cases = fewest_cases
endif
if fewer_cases != {}
  fewer_cases += {'noise-stages': ['3']}
endif

# Each takes the back end as its first argument, and is skipped on `cuda` where there is no GPU.
backend_tests = {}
foreach name, source : {
  'sweep': 'sweep.c',
  'properties': 'properties.c',
  'graphs': 'graphs.c',
  'compositions': 'compositions.c',
  'outside': 'outside.c',
  'worked-values': 'worked_values.c',
  'edges': 'edges.c',
  'hysteresis': 'stages/canny.c',
  'clarity': 'stages/clarity.c',
  'lens': 'stages/lens.c',
  'median': 'stages/median.c',
  'noise-stages': 'stages/noise.c',
}
  program = executable('test-' + name, source, dependencies: test_support)
  backend_tests += {name: program}
  foreach backend : ['cpu', 'cuda']
    test(name + '-' + backend, program, args: [backend, fewer_cases.get(name, [])],
      suite: 'engine', timeout: 900,
    )
  endforeach
endforeach

kernel_text = executable('test-kernel-text', 'kernel_text.c', 'fuzz_kernel_text.c',
  dependencies: filters,
)
test('kernel-text', kernel_text, suite: 'engine')
test('kernel-text-locale', is_windows ? kernel_text : find_program('in-comma-locale'),
  args: is_windows ? 'de-DE' : kernel_text,
  suite: 'engine',
)

if nvcc.found()
  gpu_support = [test_support, gpu_headers]
  gpu_limits = executable('test-gpu-limits', 'gpu_limits.c', dependencies: gpu_support)
  gpu_trips = executable('test-gpu-trips', 'gpu_trips.c', dependencies: gpu_support)
  every_kernel = executable('test-every-kernel', 'every_kernel.c', dependencies: gpu_support)
  tensor_cores = executable('test-tensor-cores', 'stages/separable.c', dependencies: gpu_support)
  if not is_windows
    executable('test-full-card', 'full_card.c', dependencies: gpu_support)
  endif
  test('tensor-cores', tensor_cores, suite: 'engine')
  test('gpu-limits', gpu_limits, suite: 'engine', timeout: 900)
  test('gpu-trips', gpu_trips, suite: 'engine')
  test('every-kernel', every_kernel, suite: 'engine', timeout: 900)
endif

# The same tests of the CUDA back end, with its kernels emulated on the CPU. TSan cannot follow
# the fibers that stand for their threads.
if nvcc.found() and get_option('b_sanitize') != 'thread'
  subdir('fake_driver')
  emulated = {'suite': 'emulated', 'timeout': 1800, 'depends': fake_driver}
  desktop = with_fake_driver
  data_centre = desktop + {'FAKE_DRIVER_DATA_CENTRE': '1'}
  # The kernels are the same on Windows: there it is the host code that is tested.
  emulated_cases = is_windows ? fewest_cases : fewer_cases
  foreach name, program : backend_tests
    test(name + '-emulated', program, args: ['cuda', emulated_cases.get(name, [])], env: desktop, kwargs: emulated)
  endforeach
  test('tensor-cores-emulated', tensor_cores, env: data_centre, kwargs: emulated)
  test('every-kernel-emulated', every_kernel, env: data_centre, kwargs: emulated)
  test('gpu-limits-emulated', gpu_limits, env: desktop, kwargs: emulated)
  test('gpu-trips-emulated', gpu_trips, env: desktop, kwargs: emulated)
  gpu_faults = executable('test-gpu-faults', 'gpu_faults.c',
    dependencies: gpu_support,
    c_args: '-DOLDEST_ARCH=@0@'.format(oldest_arch),
  )
  test('gpu-faults', gpu_faults, env: desktop, kwargs: emulated)
endif

foreach name, source : {
  'opaque': 'opaque.c',
  'idle-arguments': 'idle_arguments.c',
  'restoration': 'restoration.c',
  'bilateral-levels': 'stages/bilateral.c',
  'gaussian-weights': 'stages/resample.c',
  'planning': 'planning.c',
  'choice': 'choice.c',
  'engine': 'engine.c',
  'limits': 'limits.c',
  'refusals': 'refusals.c',
}
  program = executable('test-' + name, source, dependencies: test_support)
  test(name, program, suite: 'engine', timeout: 900)
endforeach

test('includes', find_program('includes.py'), args: meson.project_source_root(), suite: 'source')
if not is_windows
  test('bench-report', find_program('bench_report.py'), suite: 'source',
    env: {'TESSERA_BUILD_DIR': meson.project_build_root()},
  )
endif

if tests_in_gimp
  test('canny-peer', find_program('python3'), args: [files('canny_peer.py'), gegl_module],
    suite: 'gimp',
    timeout: 300,
  )
  test('photographs', find_program('python3'), args: [files('photographs.py'), gegl_module],
    suite: 'gimp',
    timeout: 300,
  )
  test('task', executable('test-task', 'task.c', dependencies: [test_support, recipes]), suite: 'gimp')
  subdir('batch')
  subdir('dialog')
endif

executable('check-layer', 'check_layer.c', dependencies: test_support)

if tests_in_gimp
  subdir('gimp')
endif

test('host-faults',
  executable('test-host-faults', 'host_faults.c',
    dependencies: test_support,
    link_args: '-Wl,--wrap=ts_memory_take,--wrap=calloc',
  ),
  suite: 'engine', timeout: 900,
)

if tests_in_gimp
  test('examples', find_program('python3'), suite: 'gimp', timeout: 900,
    args: [files('examples.py', '../docs/scripting.md'), meson.project_build_root()],
  )
  test('manual', find_program('python3'), suite: 'gimp',
    args: [files('manual.py'), meson.project_build_root() / 'manual', meson.project_source_root()],
  )
  test('installation', find_program('installation'), suite: 'gimp', timeout: 900,
    env: {'TESSERA_BUILD_DIR': meson.project_build_root()},
  )
endif

if gimpui.found() and is_windows
  subdir('windows')
endif
