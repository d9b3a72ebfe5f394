// The floors of src/, from the top. A room imports only from the floors below its own. docs/architecture.md says why.
const FLOORS = [
  ['cli', 'api'],
  ['tools'],
  ['gateways'],
  ['hosting'],
  ['games'],
  ['ui', 'bots'],
  ['node'],
  ['core/peer', 'core/lobby'],
  ['core/table'],
  ['core/dealing', 'core/ring'],
];

/** No socket, file, timer or clock here. Biome holds the globals; this holds the imports. */
const PURE = '^src/(core|tools/simulator|tools/classroom/(text|game|diagram)|bots/search|games/[^/]+/(rules|bots))/';

const within = (rooms) => `^src/(${rooms.join('|')})/`;

export default {
  forbidden: [
    ...FLOORS.flatMap((floor, level) =>
      floor.map((room) => ({
        name: `${room}-imports-only-from-below`,
        severity: 'error',
        from: { path: within([room]) },
        to: { path: within(FLOORS.slice(0, level + 1).flat()), pathNot: within([room]) },
      })),
    ),
    { name: 'no-circle-of-files', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-circle-of-folders', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    {
      name: 'pure-code-does-no-io',
      severity: 'error',
      from: { path: PURE },
      to: { dependencyTypes: ['core'], pathNot: '^(assert|util|zlib)' },
    },
    { name: 'every-import-resolves', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    // Types count too. Reading them takes TypeScript 6, which is installed beside the compiler for this alone.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
