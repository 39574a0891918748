foreach name, removes : {'install': 'false', 'uninstall': 'true'}
  executable(name + 'er', 'search_path.c', 'setup.c', 'trees.c', manifest,
    c_args: '-DTS_REMOVES=' + removes,
    dependencies: [core, cc.find_library('shlwapi')],
    win_subsystem: 'windows',
  )
endforeach
