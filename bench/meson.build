picture = declare_dependency(
  link_with: static_library('picture', 'picture.c', 'row.c', dependencies: filters),
  dependencies: filters,
)

cpu_peer_sources = []
cpu_peers = []

vips = dependency('vips', required: false, include_type: 'system')
if vips.found()
  cpu_peer_sources += 'cpu_vips.c'
  cpu_peers += declare_dependency(compile_args: '-DHAS_VIPS', dependencies: vips)
endif

# Debian's small OpenCV packages have no pkg-config file.
opencv_headers = '/usr/include/opencv4'
opencv = cc.find_library('opencv_imgproc', required: false)
if (opencv.found() and import('fs').is_dir(opencv_headers)
    and add_languages('cpp', native: false, required: false))
  cpu_peer_sources += 'cpu_opencv.cpp'
  ximgproc = cc.find_library('opencv_ximgproc', required: false)
  cpu_peers += declare_dependency(
    compile_args: ['-DHAS_OPENCV'] + (ximgproc.found() ? ['-DHAS_XIMGPROC'] : []),
    include_directories: include_directories(opencv_headers, is_system: true),
    dependencies: [opencv, cc.find_library('opencv_core'), ximgproc],
  )
endif

# The second runs on a machine that lacks the peers.
executable('bench-cpu', 'cpu.c', 'cpu_absent.c', 'cpu_rows.c', cpu_peer_sources,
  dependencies: [engine, filters, picture, cpu_peers],
  cpp_args: '-Wno-missing-field-initializers',
  build_by_default: get_option('tests'),
)
executable('bench-cpu-alone', 'cpu.c', 'cpu_absent.c', 'cpu_rows.c',
  dependencies: [engine, filters, picture],
)
executable('bench-cliffs', 'cliffs.c', dependencies: [engine, filters, picture])

if gimpui.found() and not is_windows
  subdir('gimp')
endif

if nvcc.found() and not is_windows
  executable('bench-gpu', 'gpu.c', 'gpu_clock.c', 'gpu_rows.c', 'gpu_trips.c',
    dependencies: [engine, filters, picture, gpu_headers],
  )
endif
