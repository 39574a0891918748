engine = declare_dependency(dependencies: [core, cpu_fallback, gpu, threads])
