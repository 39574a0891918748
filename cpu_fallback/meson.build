cpu_fallback = declare_dependency(dependencies: core)
