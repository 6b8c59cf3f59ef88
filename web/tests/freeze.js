// Saves one small world of each mode into a new folder, with its fingerprints. Between them they
// hold every tool at two scales, and every kind of item. Two more hold values at their limits, and
// one of those has a second start and notes.
// Usage, from the project's root after ./test.sh: node web/tests/freeze.js tests/frozen/VERSION
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const folder = process.argv[2];
const env = { ...process.env, TERRANE_BACKUPS: 'off' };
const run = (program, words, input) =>
  execFileSync(program, words.map(String), { input, encoding: 'utf8', maxBuffer: 1e9, env });
const terrane = (...words) => run('build/terrane', words);
const apply = (world, edits) => run('build/terrane', ['apply', world, '-'], JSON.stringify(edits));

const view = (name, [x, y], half, width = 160) => ({
  op: 'add',
  kind: 'map',
  name,
  width,
  window: [x - half, y - half, x + half, y + half],
});

const BRUSHES =
  'raise lower cone blob slope_up slope_down level smooth round roughen erode rain biome erase_biome mountains hills plain lake sea';

/** Every tool, on a grid whose squares are about three radii wide, so that neighbours touch. */
function everyTool([x, y], radius) {
  const line = (width) => ({ width: width * radius });
  const ring = [
    [-1, -1],
    [1, -0.8],
    [1.2, 1],
    [-0.7, 0.9],
  ];
  const tools = [
    ...BRUSHES.split(' ').map((brush) => ({
      op: 'stroke',
      brush,
      radius,
      ...(brush === 'biome' && { biome: 'desert', radius: 3 * radius }),
      ...(brush === 'raise' && { pressure: [0.4, 1, 0.7] }),
    })),
    ...['folded', 'jagged', 'worn'].map((style) => ({
      kind: 'range',
      style,
      name: style,
      ...line(2),
    })),
    ...['subduction', 'rift', 'hotspot'].map((kind) => ({ kind, ...line(3) })),
    { kind: 'volcano', radius: 1.5 * radius, path: [[0, 0]] },
    ...['land', 'sea'].map((fill) => ({ kind: 'mask', fill, path: ring })),
    ...[false, true].map((exact) => ({ kind: 'river', name: 'Anduar', exact })),
    { kind: 'spring', discharge: 5, path: [[0, 0]] },
    { kind: 'dry_spring', radius, path: [[0, 0]] },
  ];
  return tools.map(
    (
      {
        path = [
          [-1, -0.5],
          [0, 0.3],
          [1, 0.4],
        ],
        ...tool
      },
      i,
    ) => ({
      op: 'add',
      ...tool,
      points: path.map(([east, north]) => [
        x + radius * (3 * (i % 6) - 7.5 + east),
        y + radius * (3 * Math.floor(i / 6) - 7.5 + north),
      ]),
    }),
  );
}

const triangle = [
  [0, 0],
  [9000, 1000],
  [4000, 8000],
];
const everyItem = [
  { kind: 'layer', name: 'Secrets', audience: 'gm' },
  { kind: 'quick_style', name: 'Red', colour: '#aa2222' },
  {
    kind: 'image',
    name: 'Seal',
    data: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  },
  { kind: 'style', name: 'Mine', definition: JSON.parse(terrane('styles', 'print')) },
  { kind: 'culture', name: 'Old', language: 'old', names: 'Ærden\nBrynmoor\nCaldwick' },
  { kind: 'pin', name: 'Tír na nÓg', layer: 'Secrets', quick_style: 'Red', points: [[0, 0]] },
  { kind: 'label', name: 'Here be\ndragons', points: triangle },
  { kind: 'route', class: 'road', follow: 'ground', points: triangle },
  { kind: 'region', name: 'March', smooth: true, points: triangle },
  { kind: 'picture', image: 'Seal', width: 3000, angle: 20, points: [[0, 0]] },
].map((item) => ({ op: 'add', ...item }));

function hills(side) {
  const heights = new Uint16Array(side * side).map((_, i) => {
    const [x, y] = [(i % side) / side - 0.5, Math.floor(i / side) / side - 0.5];
    return (
      42000 * Math.exp(-9 * (x * x + y * y)) +
      2500 * (2 + Math.sin(31 * x + 9 * y * x) + Math.cos(23 * y))
    );
  });
  writeFileSync(`${folder}/hills.r16`, heights);
  return `${folder}/hills.r16`;
}

/** The `undone` edits are checked whenever the world is, but never drawn. */
async function save(name, options, edits, { prepare, undone = [] } = {}) {
  const world = `${folder}/${name}.terrane`;
  terrane('new', world, '--seed', name, ...options);
  await prepare?.(world);
  const { window, landmarks } = JSON.parse(terrane('info', world, '--json'));
  const places = Object.entries(landmarks);
  const [, upland] = places.find(([key]) => key === 'highest_range') ?? ['', [0, 0]];
  const scale = window[2] / 40;
  apply(world, [view('whole', [0, 0], window[2], 240), ...edits({ world, places, upland, scale })]);
  const [dab] = JSON.parse(apply(world, [{ op: 'stroke', brush: 'lower', points: [upland] }]));
  apply(world, [{ op: 'delete', id: dab }]);
  apply(world, [{ op: 'set', key: 'climate.warmth', value: -9 }, ...undone]);
  terrane('undo', world);
  writeFileSync(
    `${folder}/${name}.txt`,
    run('build/tests/frozen/terrane_fingerprints', ['--print', world]),
  );
}

const settings = JSON.parse(terrane('settings', '--json'));
const catalogue = JSON.parse(terrane('tools', '--json'));

/** Every setting, a tenth of the way from its default to the far end of its range. */
const unusual = settings
  .filter(
    ({ key, choices }) =>
      !choices && !/^(latitude|flat\.height|heightmap\.|noise\.sea_level|rivers\.spring)/.test(key),
  )
  .map(({ key, unit, default: usual, min, max }) => {
    const value = usual + (usual < max ? max - usual : min - usual) / 10;
    return { op: 'set', key, value: unit === 'count' ? Math.ceil(value) : value };
  });

const sculpted = ({ upland, scale }) => [
  ...unusual,
  ...everyTool([0, 0], scale),
  ...everyTool(upland, scale / 60),
  view('large-marks', [0, 0], 10 * scale, 300),
  view('small-marks', upland, scale / 6, 300),
  view('closest', upland, 20),
];

/** Small ranges across a river, which it must cut through while its tributaries rise. */
function gorges([x, y], radius) {
  const range = (turn) => ({
    op: 'add',
    kind: 'range',
    width: 2 * radius,
    points: [-5, 5].map((along) => [
      x + radius * (along * Math.cos(turn) + 2 * turn - 2),
      y + radius * along * Math.sin(turn),
    ]),
  });
  return [...[0, 1, 2].map(range), view(`gorges-${radius}`, [x, y], 10 * radius, 300)];
}

/** A painted lake and a dam, with drawn rivers that run through them and out of them. */
function waterworks([x, y], radius) {
  const at = (...points) => points.map(([east, north]) => [x + radius * east, y + radius * north]);
  return [
    { op: 'stroke', brush: 'lake', radius, points: at([0, 0]) },
    { op: 'stroke', brush: 'raise', radius, points: at([-4, -4], [4, -4]) },
    { op: 'add', kind: 'river', points: at([0, 4], [0, 0], [1, -7]) },
    { op: 'add', kind: 'river', points: at([0.4, 0], [5, 1]) },
    view('waterworks', [x, y], 8 * radius, 300),
  ];
}

function peopled({ world, places }) {
  const items = JSON.parse(terrane('items', world, '--json'));
  const first = (name) => items.find((item) => item.kind === 'pin' && item.class === name);
  const capital = first('capital').points[0];
  return [
    ...everyItem,
    ...places.map(([name, at]) => view(name, at, 6000)),
    view('villages', capital, 9000),
    view('fields', capital, 1500),
    ...['capital', 'town', 'port', 'fort', 'ruin']
      .filter(first)
      .map((name) => view(name, first(name).points[0], 200)),
  ];
}

/** The options that put every setting at its `end`, 'min' or 'max'. The latitudes must not meet. */
const settingsAt = (end) =>
  settings
    .filter(({ key }) => key !== (end === 'min' ? 'latitude.north' : 'latitude.south'))
    .flatMap(({ key, choices, [end]: value }) => ['--set', `${key}=${choices?.[value] ?? value}`]);

const fieldsOf = (edit) =>
  catalogue.find(({ brush, kind }) => brush === edit.brush && kind === edit.kind).fields;

/** An edit with every number that has a fixed range at one end of it. */
const fieldsAt = (end) => (edit) => ({
  ...edit,
  ...Object.fromEntries(
    fieldsOf(edit)
      .filter((field) => 'min' in field && 'max' in field)
      .map((field) => [field.name, field[end]]),
  ),
});

/** Every tool with this radius, and every kind of item with its numbers at their `end`. */
function extremes(end, radius) {
  const sizes = { radius, shelf: radius, width: 2 * radius };
  const sized = (edit) => ({
    ...edit,
    ...Object.fromEntries(
      fieldsOf(edit)
        .filter(({ name }) => name in sizes)
        .map(({ name }) => [name, sizes[name]]),
    ),
  });
  return [
    ...everyTool([0, 0], 100).map(sized),
    ...[...everyItem, view('extreme', [0, 0], 10000)].map(fieldsAt(end)),
  ];
}

/** The longest texts, at the farthest points that a world of these sides takes. */
const longest = (width, height) => [
  {
    op: 'add',
    kind: 'volcano',
    name: 'é'.repeat(100),
    points: [[1.5 * width, height / 2 + width]],
  },
  {
    op: 'add',
    kind: 'pin',
    name: 'é'.repeat(500),
    description: 'x'.repeat(100000),
    tags: Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`tag ${i}`, `${i}`])),
    points: [[-1.5 * width, -height / 2 - width]],
  },
];

/** A mark names its biome, so these hold the built-in names. */
const everyBiome = (scale) =>
  JSON.parse(terrane('biomes')).biomes.map(({ name }, i) => ({
    op: 'stroke',
    brush: 'biome',
    biome: name,
    radius: scale,
    points: [[(2 * i - 25) * scale, 0]],
  }));

/** Replaces a world that holds some work with another, as a step. */
function startAgain(world, options) {
  apply(world, [{ op: 'stroke', brush: 'raise', points: triangle }, ...everyItem]);
  const [other, recipe] = [`${folder}/other.terrane`, `${folder}/other.json`];
  terrane('new', other, ...options);
  terrane('export', other, 'recipe', '-o', recipe);
  terrane('import', world, recipe);
  rmSync(other);
  rmSync(recipe);
}

/** Only the editor's routes write notes. */
async function writeNotes(world, notes) {
  const server = spawn('build/terrane', ['edit', world, '--port', '0', '--no-browser'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  try {
    const [address] = await once(createInterface({ input: server.stdout }), 'line');
    const { origin, search, searchParams } = new URL(address);
    for (const [key, body] of Object.entries(notes)) {
      const route = `${origin}/api/worlds/${searchParams.get('world')}/notes/${key}${search}`;
      const answer = await fetch(route, { method: 'PUT', body });
      if (!answer.ok) throw new Error(await answer.text());
    }
  } finally {
    server.kill();
    await ended;
  }
}

mkdirSync(folder);
const empty = ['--no-people'];
await save('tectonic', ['--set', 'people.nations=3', '--set', 'people.towns=3'], peopled);
await save(
  'noise',
  [...empty, '--mode', 'noise', '--size', '900x600km', '--set', 'land.share=70'],
  sculpted,
);
await save(
  'guided',
  [
    ...empty,
    '--mask',
    'random-map',
    '--mask',
    'subtract:random-shape',
    '--set',
    'latitude.south=-60',
  ],
  ({ upland, places }) => [
    {
      op: 'biomes',
      biomes: [{ name: 'Ash wastes', colour: '#6b5560', rules: { height_m: { above: 900 } } }],
    },
    { op: 'set', key: 'climate.spin', value: 'westward' },
    { op: 'set', key: 'rivers.spring_height', value: 200 },
    view('upland', upland, 8000),
    ...gorges(Object.fromEntries(places).mountain_river, 1400),
    ...gorges(Object.fromEntries(places).largest_mouth, 11000),
    ...waterworks([upland[0] - 120000, upland[1]], 24000),
  ],
  { prepare: (world) => apply(world, unusual) },
);
await save('flat', [...empty, '--mode', 'flat', '--size', '60x40km'], sculpted);
await save(
  'heightmap',
  [...empty, '--heightmap', hills(96), '--size', '40x40km', '--set', 'heightmap.erosion=0.5'],
  sculpted,
);
rmSync(`${folder}/hills.r16`);
await save(
  'least',
  [...empty, '--mode', 'noise', '--size', '10x10km', ...settingsAt('min')],
  ({ scale }) => everyTool([0, 0], scale).map(fieldsAt('min')),
  { undone: extremes('min', 0.5) },
);
await save(
  'most',
  [...empty, '--mode', 'flat', '--size', '60x40km'],
  ({ upland, scale }) => [
    ...everyTool(upland, scale / 60).map(fieldsAt('max')),
    ...everyBiome(scale),
    view('marks', upland, scale / 6),
  ],
  {
    async prepare(world) {
      const largest = ['--seed', 'é'.repeat(500), '--size', '50000x6250km'];
      startAgain(world, [...empty, ...largest, ...settingsAt('max')]);
      await writeNotes(world, {
        reference: Uint8Array.from({ length: 256 }, (_, byte) => byte),
        'reference-place': '{"centre":[0,0],"width":9000,"degrees":20,"opacity":0.5,"picture":"a"}',
        'declined-update': 'Terrain version 2',
      });
    },
    undone: [...extremes('max', 5e7), ...longest(5e7, 6.25e6)],
  },
);
