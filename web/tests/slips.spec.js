// Ordinary moves that must not make, change or lose an edit by surprise.
import {
  button,
  click,
  drag,
  expect,
  moveTo,
  onPage,
  openPanel,
  pick,
  test as base,
} from './fixtures.js';

const table = {
  name: 'towns.csv',
  mimeType: 'text/plain',
  buffer: Buffer.from('Name,X,Y\nAsh,1000,2000\n'),
};

// Only what is stored matters here, and drawing would take most of the time.
const test = base.extend({
  opened: [
    async ({ page, terrane }, use) => {
      terrane.apply([
        {
          op: 'add',
          kind: 'range',
          width: 200000,
          points: [
            [0, 0],
            [800000, 0],
          ],
        },
      ]);
      await terrane.open(page);
      await page.route(/\/(tiles|findings)\?/, () => {});
      await use();
    },
    { auto: true },
  ],
});

/** Makes one more edit, so that all before it have been stored. Returns the marks before it. */
async function marksSoFar(page, terrane) {
  await pick(page, 'Water', 'Dry up');
  await click(page, [250, -200]);
  await expect.poll(() => terrane.marks().at(-1).kind).toBe('dry_spring');
  return terrane.marks().slice(0, -1);
}

test('panning, touching and missing the world make no edit', async ({ page, terrane }) => {
  const before = terrane.marks();
  await pick(page, 'Sculpt');
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const places = await Promise.all(points.map((point) => onPage(page, point)));
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  };
  await touch('touchStart', [50, 100]);
  await touch('touchStart', [50, 100], [250, 100]);
  await touch('touchEnd');
  await touch('touchStart', [50, 100]);
  await touch('touchCancel');

  await pick(page, 'Landscape');
  await moveTo(page, [100, 0]);
  await page.keyboard.down('Space');
  await drag(page, [
    [100, 0],
    [200, 0],
  ]);
  await page.keyboard.up('Space');
  await expect(page).toHaveURL(/#-\d+,/);

  const go = async (view) => {
    await page.evaluate((hash) => (location.hash = hash), view);
    await expect(page).toHaveURL(new RegExp(`#${view}\\.0`));
  };
  await go('2000000,0,4000');
  await click(page, [200, 0]);
  await expect(page.getByText('That lies outside the world.')).toBeVisible();

  await openPanel(page, 'Features');
  await button(page, 'Range 1').click();
  await go('400000,50000,20');
  await drag(page, [
    [100, 0],
    [200, 100],
  ]);
  expect(await marksSoFar(page, terrane)).toEqual(before);
});

test('a value being typed counts for the next press', async ({ page, terrane }) => {
  await click(page, [50, 0]);
  await page.getByLabel('Name').fill('The Spine');
  await drag(page, [
    [50, 0],
    [50, 50],
  ]);
  await pick(page, 'Sculpt');
  await page.getByRole('spinbutton', { name: 'Height' }).fill('2222');
  await click(page, [100, -100]);
  expect(await marksSoFar(page, terrane)).toMatchObject([
    {
      name: 'The Spine',
      points: [
        [0, -200000],
        [800000, -200000],
      ],
    },
    { height: 2222 },
  ]);
});

test('a line keeps its width and points through a zoom, an undo and a change of tool', async ({
  page,
  terrane,
}) => {
  await pick(page, 'Landforms', 'Volcano');
  await page.mouse.dblclick(...(await onPage(page, [100, 100])));
  await pick(page, 'Landforms', 'Rift');
  for (const across of [0, 100, 200]) await click(page, [across, -100]);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('+');
  await expect(page).toHaveURL(/,2000\.0/);
  expect(await marksSoFar(page, terrane)).toMatchObject([
    { kind: 'range' },
    { kind: 'volcano' },
    {
      kind: 'rift',
      width: 320000,
      points: [
        [0, 400000],
        [400000, 400000],
      ],
    },
  ]);
});

test('a feature that is put back where it was leaves nothing behind', async ({ page, terrane }) => {
  await drag(page, [
    [50, 0],
    [50, 50],
    [50, 0],
  ]);
  await page.keyboard.press('Control+z');
  await expect.poll(() => terrane.marks()).toEqual([]);
  await expect(page.getByRole('region', { name: 'Tool options' })).toBeHidden();
});

test('a copy that was cancelled is not made later', async ({ page, terrane }) => {
  await page.route(/\/edits\?/, (route) => route.abort());
  await pick(page, 'Sculpt');
  await click(page, [100, 100]);
  await button(page, 'Save as').click();
  await button(page, 'Save').click();
  await button(page, 'Cancel').click();
  await page.unroute(/\/edits\?/);
  expect(await marksSoFar(page, terrane)).toHaveLength(2);
  expect(() => terrane.marks('oak copy')).toThrow(/no world file/);
});

test('an import, a deletion and a biome that were cancelled are not stored later', async ({
  page,
  terrane,
}) => {
  terrane.apply([
    { op: 'add', kind: 'layer', name: 'Towns' },
    { op: 'add', kind: 'pin', name: 'Elm', layer: 'Towns', points: [[0, 500000]] },
  ]);
  const stored = () => [terrane.items(), terrane.run('biomes oak.terrane')];
  const before = stored();
  let release;
  const held = new Promise((done) => (release = done));
  await page.route(/\/edits\?/, (route) => held.then(() => route.continue()));
  await pick(page, 'Sculpt');
  await click(page, [100, 100]);
  const dialog = page.getByRole('dialog');
  const thinkBetterOf = async (action) => {
    await button(dialog, action).click();
    await button(dialog, 'Cancel').click();
    await expect(dialog).toBeHidden();
  };

  await button(page, 'Import').click();
  await dialog.locator('input[type=file]').setInputFiles(table);
  await thinkBetterOf('Import');
  await openPanel(page, 'Objects');
  await button(page, 'Towns').click();
  await button(page, 'Delete the layer').click();
  await thinkBetterOf('Delete');
  await openPanel(page, 'Biomes');
  await button(page, 'Add a biome').click();
  await dialog.getByLabel('Name').fill('Cinders');
  await thinkBetterOf('Save');

  release();
  expect(await marksSoFar(page, terrane)).toHaveLength(2);
  expect(stored()).toEqual(before);
});

test('a file chooser that was dismissed does not cancel its dialog', async ({ page, terrane }) => {
  await button(page, 'Import').click();
  const dialog = page.getByRole('dialog');
  const chooser = dialog.locator('input[type=file]');
  await chooser.dispatchEvent('cancel', { bubbles: true });
  await chooser.setInputFiles(table);
  await button(dialog, 'Import').click();
  await expect.poll(() => terrane.items('pin')).toMatchObject([{ name: 'Ash' }]);
});

test('a list of names stays when there was nothing to populate', async ({ page }) => {
  await page.route(/\/people\?/, (route) => route.fulfill({ json: [] }));
  await openPanel(page, 'World');
  await page.getByText('Your own names').click();
  const list = page.getByLabel('Names, one to a line');
  await list.fill('Ash\nElm');
  await button(page, 'In this view').click();
  await expect(page.getByText('There is nothing to make here.')).toBeVisible();
  await expect(list).toHaveValue('Ash\nElm');
});
