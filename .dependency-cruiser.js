// A folder of src/ imports only from those before it. The pure ones also run in a browser.
const pure = ['format', 'claims', 'reasoning', 'drawing', 'page'];
const layers = [...pure, 'git', 'journal', 'sharing', 'record', 'hypgraph', 'verbs'];

export default {
  forbidden: [
    ...layers.map((layer, index) => ({
      name: `${layer}-imports-one-way`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${layers.slice(0, index + 1).join('|')})/` },
    })),
    {
      name: 'pure-folders-need-no-node',
      severity: 'error',
      from: { path: `^src/(${pure.join('|')})/`, pathNot: '\\.node\\.ts$' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'only-git-calls-isomorphic-git',
      severity: 'error',
      from: { pathNot: '^src/git/' },
      to: { path: 'isomorphic-git' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
