// All of the interface's words. To translate it, replace the files of this folder.
import { objectWords } from './objects';
import { pageWords } from './pages';
import { peopleWords } from './people';

export type Names = Record<string, string | undefined>;

export const text = {
  locale: 'en-GB',
  product: 'Terrane',
  motto: 'One world, every zoom',

  /** Translations of what the engine says in English: help, messages, biomes and climates. */
  phrases: {} as Names,

  ...objectWords,
  ...pageWords,
  ...peopleWords,

  common: {
    cancel: 'Cancel',
    close: 'Close',
    save: 'Save',
    remove: 'Delete',
    name: 'Name',
    automatic: 'Auto',
    reset: (name: string) => `Reset ${name}`,
    exactly: (name: string) => `${name}, as a number`,
    resetHint: 'Double-click to reset.',
    working: 'Working…',
  },

  units: { feet: 'ft', miles: 'mi', inches: 'in', cubicFeet: 'ft³/s', pixels: 'px' },
  compass: { north: 'N', south: 'S', east: 'E', west: 'W' },

  trouble: {
    title: 'Terrane cannot go on',
    noWebgl: 'The map needs WebGL 2, which this browser has turned off or lacks.',
    down: 'Terrane is not answering. Start it again; your changes wait here.',
    refused: 'Terrane has been restarted. Open or paste the address that it printed.',
    address: 'The new address',
    home: 'Back to the worlds',
  },

  home: {
    recent: 'Your worlds',
    folder: (folder: string) => `Kept in ${folder}`,
    showAll: (count: number) => `Show all ${count}`,
    create: 'A new world',
    usualName: (count: number) => (count > 1 ? `New world ${count}` : 'New world'),
    mode: 'How the land is shaped',
    seed: 'Seed',
    shuffle: 'Another seed',
    gallery: 'Other seeds',
    moreSeeds: 'More seeds',
    useSeed: (seed: string) => `Use the seed ${seed}`,
    width: 'Width',
    height: 'Height',
    preview: 'A preview of the world',
    people: 'With nations, towns and roads',
    peopleHelp: 'The World panel can add them later.',
    submit: 'Create world',
    drawHint: 'Drag on the map to draw your own coasts.',
    drawLand: 'Land',
    drawSea: 'Sea',
    drawn: 'What is drawn',
    undraw: 'Remove the last outline',
    chooseDrawing: 'Trace a picture…',
    drawingHelp: 'A scan of an inked coast, or white land on a black sea.',
    drawingRead: (name: string) => `The coasts are those of ${name}. Draw over any that are wrong.`,
    chooseHeights: 'Choose a heightmap…',
    heightFormats: 'PNG, JPEG, GeoTIFF, ASCII grid, SRTM or raw 16-bit',
    heightsRead: (name: string, columns: number, rows: number) => `${name}, ${columns} × ${rows}`,
    encoding: 'Encoding',
    encodings: {
      '': 'Whatever the file says',
      grey: 'Greys, dark to light',
      metres: 'Metres',
      'terrain-rgb': 'Terrain-RGB',
      terrarium: 'Terrarium',
    },
    rawSize: 'Columns × rows',
    licences: 'Licences',
  },

  modes: {
    tectonic: ['Tectonic', 'Plates that collide and part'],
    noise: ['Noise', 'Winding, broken lands'],
    guided: ['Guided', 'Draw or trace the coasts'],
    flat: ['Flat', 'A plain or a sea to sculpt'],
    heightmap: ['Heightmap', 'Heights from a file'],
  } as Record<string, [name: string, summary: string]>,

  bar: {
    home: 'All worlds',
    saved: 'Saved',
    saving: 'Saving…',
    unsaved: (count: number) => (count === 1 ? '1 change not saved' : `${count} changes not saved`),
    retrying: (cause: string) => `Saving failed, and is being tried again. ${cause}`,
    retry: 'Try now',
    relief: '3D view',
    picture: 'Export picture',
    files: 'Export for…',
    importing: 'Import',
    copy: 'Save as',
    keys: 'Keyboard shortcuts',
  },

  map: {
    label: 'Map. Arrow keys pan, and P uses the tool at its centre.',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    whole: 'Show the whole world',
    drawing: 'Drawing the map',
    readout: 'Under the pointer',
    deep: (depth: string) => `${depth} deep`,
    rain: (amount: string) => `${amount} rain`,
    river: 'River',
    wide: (width: string) => `${width} wide`,
  },

  groups: {
    select: 'Select',
    landscape: 'Landscape',
    sculpt: 'Sculpt',
    features: 'Landforms',
    water: 'Water',
    biomes: 'Paint',
    objects: 'Objects',
    people: 'People',
    crop: 'Crop',
    measure: 'Measure',
    trace: 'Trace',
  },

  /** For keys of the engine's tools, fields, choices and settings that would not do as they are. */
  names: {
    blob: 'Dome',
    claim: 'Borders',
    travel: 'Travel time',
    mask: 'Land or sea',
    biome: 'Biome',
    erase_biome: 'Erase',
    dry_spring: 'Dry up',
    discharge: 'Flow at source',
    exact: 'Keep the line exactly',
    fill: 'Becomes',
    radius: 'Radius',
    map: 'Regional map',
    koppen: 'Climate',
    precipitation: 'Rain',
    'land.share': 'Share of land',
    'plates.count': 'Plates',
    'mountains.height': 'Mountain height',
    'latitude.north': 'Latitude at the top',
    'latitude.south': 'Latitude at the bottom',
    'biomes.jitter': 'Ragged biomes',
    'lakes.amount': 'Lakes',
    'lakes.largest': 'Largest lake',
    'rivers.density': 'Rivers',
    'rivers.width': 'River width',
    'heightmap.low': 'Black',
    'heightmap.high': 'White',
  } as Names,

  /** The editor's labels for options of the command line, where they differ. */
  options: { 'raw-size': 'Columns × rows', pages: 'Sheets across' } as Names,

  /** For fields whose help from the engine speaks of the command line. */
  help: {
    slope: 'How steep the ramp is.',
    biome: 'Add your own in the Biomes panel.',
    discharge: 'It grows with every stream that joins it.',
    feather: 'The part of the radius over which the brush fades.',
    anchor: 'Left empty, it takes the ground where the stroke starts.',
    size: 'It keeps its size on the screen, so zoom in for finer work.',
  },

  tools: {
    label: 'Tools',
    options: 'Tool options',
    size: 'Size',
    reverse: 'Reverse',
    zoomTo: (name: string) => `Zoom to ${name}`,
    zoom: 'Zoom to',
    another: 'Another form',
    outside: 'That lies outside the world.',
  },

  hints: {
    select:
      'Drag to pan and scroll to zoom. Click a feature or an object, or Shift+drag around several.',
    selected: 'Drag it or its handles. Alt+click removes a point, and Shift+wheel resizes.',
    brush: 'Drag to paint. Shift+wheel sets the size, and Space or the right button pans.',
    line: 'Drag a line, or click its points and end with a double-click.',
    river: 'Drag from source to mouth, or click its points and end with a double-click.',
    mask: 'Drag around an area, or click its corners and end with a double-click.',
    spot: 'Click to place it. Shift+wheel sets the size.',
    spring: 'Click to add a spring, or drag from a stream’s source to move it.',
    objects:
      'Drag to move, a corner to resize and the knob to turn. Shift+click adds, and Alt stops snapping.',
    naming: 'Type its name and press Enter. Ctrl+Z takes it back.',
    pin: 'Click to place a pin, and then name it.',
    label: 'Click to place a label, or drag the path that it is to follow.',
    route: 'Drag a route, or click its points and end with a double-click.',
    region: 'Drag around a region, or click its corners and end with a double-click.',
    picture: 'Click to place the picture. The Select tool resizes and turns it.',
    claim: 'Drag to give ground to a realm. Shift+wheel sets the size, and Space pans.',
    travel: 'Click where the journey starts, and then where it ends. Esc clears it.',
    crop: 'Drag a window for a new regional map, or click one to select it.',
    cropped: 'Drag the map or its handles. Esc lets go of it, to draw another.',
    measure: 'Click the points of a path, and end with a double-click. Esc clears it.',
    trace: 'Drag the picture to move it, a corner to scale it, or the knob to turn it.',
    relief: 'Drag to orbit, scroll to come closer, and right-drag to pan. Esc goes back.',
  },

  measure: {
    empty: 'Click two or more points on the map.',
    length: 'Length',
    climb: 'Climb',
    descent: 'Descent',
    profile: 'Height profile',
  },

  trace: {
    empty: 'Lay a sketch or an old map over the world, and draw on top of it.',
    choose: 'Choose a picture…',
    replace: 'Replace…',
    shown: 'Show the picture',
    opacity: 'Opacity',
    width: 'Width',
    rotation: 'Rotation',
    calibrate: 'Calibrate from two points',
    pick: 'Click two points of the picture whose distance you know.',
    distance: 'Their true distance',
    apply: 'Scale the picture',
    undid: 'Undid: Move the picture',
    nothingToUndo: 'The picture has no earlier place. Pick another tool to undo edits.',
    removeTitle: 'Delete the picture?',
    removeWarning: 'It and its place are removed from this world. That cannot be undone.',
    tooLarge: 'A reference picture can be at most 32 MB.',
    unreadable: (name: string) => `${name} is not a picture that can be read. Try PNG or JPEG.`,
  },

  tabs: {
    label: 'Panels',
    map: 'Map',
    objects: 'Objects',
    maps: 'Maps',
    world: 'World',
    features: 'Features',
    biomes: 'Biomes',
    history: 'History',
  },

  look: {
    layer: 'Data layer',
    noLayer: 'None',
    legend: 'Legend',
    dials: 'Look',
    units: 'Units',
    metric: 'Metric',
    imperial: 'Imperial',
    depth: 'Depth',
    height: 'Height',
  },

  settings: {
    sections: {
      land: 'Land',
      coast: 'Coast',
      noise: 'Noise',
      flat: 'Ground',
      heightmap: 'Heights',
      climate: 'Climate',
      water: 'Rivers and lakes',
    } as Names,
    start: 'Start',
    size: 'Size',
    warningTitle: 'Reshape the whole world?',
    warning: (name: string) =>
      `Changing “${name}” makes all the land again. Your strokes and features stay where they ` +
      'are, but the ground under them may be quite different. You can undo it.',
    reshape: 'Reshape',
    noMoreWarnings: 'Don’t warn me again until I reload',
  },

  features: {
    fix: 'Fix',
    fixAll: (count: number) => `Fix all ${count}`,
    show: 'Show where',
    later: 'Leave it; the Features panel lists it',
    empty: 'Ranges, rifts, volcanoes, rivers and springs that you draw are listed here.',
    conflicts: 'Conflicts',
    strokes: (count: number) =>
      count === 1 ? 'And 1 brush stroke.' : `And ${count} brush strokes.`,
    unnamed: (kind: string, id: number) => `${kind} ${id}`,
  },

  biomes: {
    add: 'Add a biome',
    edit: (name: string) => `Edit ${name}`,
    own: 'Your own',
    changed: 'changed',
    colour: 'Colour',
    place: 'Lies on',
    cover: 'Cover',
    coverHelp: 'How fully its colour hides the biomes before it.',
    trees: 'Trees',
    treesHelp: 'The share of ground under trees, in close views.',
    rules: 'Where it grows',
    rulesHelp: 'Every limit that you give must hold. Your own biomes win over those built in.',
    paintedOnly: 'Only where I paint it',
    above: 'Above',
    below: 'Below',
    limit: (factor: string, side: string) => `${factor}: ${side}`,
    restore: 'Restore',
    remove: 'Delete, with its paint',
    taken: 'There is a biome of that name already.',
    factors: {
      temperature_c: 'Yearly mean',
      summer_c: 'Warmest month',
      winter_c: 'Coldest month',
      rain_mm: 'Rain in a year',
      moisture: 'Moisture (desert is below 0.25)',
      height_m: 'Height',
      ruggedness: 'Ruggedness (0 to 1)',
      inland_km: 'Distance from the sea',
    },
  },

  history: {
    undo: 'Undo',
    redo: 'Redo',
    undid: (step: string) => `Undid: ${step}`,
    redid: (step: string) => `Redid: ${step}`,
    unsaved: 'Undo and redo must wait until the last changes are saved.',
    overtaken: 'The world changed meanwhile, so the history was not moved.',
    start: 'The world as created',
    hint: 'Point at a step to see it on the map, and click to go back to it.',
    set: (name: string) => `Set ${name.toLowerCase()}`,
    ops: {
      update: 'Change',
      delete: 'Delete',
      transform: 'Arrange',
      claim: 'Paint borders',
      biomes: 'Edit biomes',
      upgrade: 'Update the world',
    } as Names,
  },

  relief: {
    label: 'The land in three dimensions',
    exaggeration: 'Height exaggeration',
    back: 'Back to the map',
  },

  copy: {
    title: 'Save a copy',
    about:
      'Every change is already saved. This makes a second world, with the same history, and opens it.',
    usualName: (name: string) => `${name} copy`,
  },

  update: {
    title: 'This world can be updated',
    about:
      'It stays exactly as it is unless you update it, and you can undo the update. What changes:',
    accept: 'Update',
    later: 'Not now',
    never: 'Don’t ask again',
    offer: 'See the update…',
  },

  keys: {
    tools: 'Tools',
    cycle: 'Press a key again for the next tool of its group.',
    list: {
      Map: [
        ['+ −', 'Zoom in and out'],
        ['← ↑ → ↓', 'Pan'],
        ['Space', 'Hold to pan with any tool'],
        ['0', 'Show the whole world'],
        ['1 … 6', 'Switch data layer'],
        ['D', '3D view'],
      ],
      Drawing: [
        ['[ ]', 'Smaller, larger'],
        ['P', 'Use the tool at the centre'],
        ['Enter', 'Finish a line'],
        ['Backspace', 'Remove the last point'],
        ['Shift+Arrows', 'Nudge the selection'],
        ['Delete', 'Delete the selection'],
        ['Esc', 'Cancel'],
      ],
      Objects: [
        ['Ctrl+A', 'Select all in view'],
        ['Ctrl+D', 'Duplicate'],
        [', .', 'Turn the selection'],
        ['S', 'Snapping on or off'],
        ['Alt', 'Hold to place freely'],
      ],
      World: [
        ['Ctrl+Z', 'Undo'],
        ['Ctrl+Shift+Z', 'Redo'],
        ['Ctrl+S', 'Save as'],
        ['Ctrl+E', 'Export a picture'],
        ['?', 'These shortcuts'],
      ],
    },
  },
};

/** For a key that a user may have chosen, such as `constructor`, which every object inherits. */
export const entryOf = <Value>(table: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const phrase = (english: string) => entryOf(text.phrases, english) ?? english;

export const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** A line of the engine's, with the editor's fields in place of the command line's options. */
export function withoutOptions(line: string): string {
  const option = /(?<=^| )--([a-z][a-z-]*)(?:(?<=encoding|coordinates|fit|raw-size) ([\w-]+))?/g;
  return line
    .replace(/; --(size sets it|heightmap FILE gives it)$| COLUMNSxROWS$/, '')
    .replace(option, (_, key: string, value?: string) => {
      const label = entryOf(text.options, key) ?? nameOf(key.replaceAll('-', ' '));
      return value ? `“${label}: ${value}”` : `“${label}”`;
    });
}

/** An error as a sentence, without what only the command line's users need. */
export function sentenceOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const plain = phrase(withoutOptions(message.replace(/^edit \d+: (biomes: )?/, '')));
  return /^\w+ /.test(plain) ? capitalised(plain) : plain; // a file's name stays as it is
}

/** For a key of the engine's, such as `slope_up` or `coast.shelf_width`. */
export const nameOf = (key: string) =>
  entryOf(text.names, key) ?? phrase(capitalised(key.replace(/^.*\./, '').replaceAll('_', ' ')));

/** For a step's summary, such as "raise x3, set land.share". */
export function stepName(summary: string): string {
  const parts = summary.split(', ').map((part) => {
    const [, set, key = part, times] = /^(set )?(\S+)(?: x(\d+))?$/.exec(part) ?? [];
    const name = set ? text.history.set(nameOf(key)) : (text.history.ops[key] ?? nameOf(key));
    return times ? `${name} ×${times}` : name;
  });
  return parts.join(', ');
}
