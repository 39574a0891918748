filter_tables = executable('filter-tables', 'filter_tables.c', dependencies: filters)
test('filter-reference', filter_tables, args: ['--check', files('../docs/filters.md')])
