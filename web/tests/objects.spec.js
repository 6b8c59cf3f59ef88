// Map objects: drawing, arranging and describing them, and the layers that they lie on.
import {
  button,
  caughtUp,
  click,
  difference,
  drag,
  expect,
  mapPicture,
  openPanel,
  pick,
  settled,
  test,
  type,
} from './fixtures.js';

const pixelM = 4000;
/** From pixels right of and below the map's centre. */
const metres = (...points) => points.map(([x, y]) => [x * pixelM + 0, 0 - y * pixelM]);
const pin = (name, at, more) => ({ op: 'add', kind: 'pin', name, points: metres(at), ...more });

const options = (page) => page.getByRole('region', { name: 'Tool options' });
const choose = (page, name, label) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });

async function name(page, words) {
  await expect(page.getByLabel('Name of the new object')).toBeFocused();
  await page.keyboard.insertText(words);
  await page.keyboard.press('Enter');
}

test('objects are drawn, snapped, moved, undone and found again', async ({ page, terrane }) => {
  const stored = (kind) => expect.poll(() => terrane.items(kind));
  await terrane.open(page);
  const bare = await mapPicture(page);

  await pick(page, 'Objects', 'Pin');
  await page.getByLabel('Search icons').fill('castle');
  await page.getByRole('toolbar', { name: 'Icons' }).getByRole('button').first().click();
  await click(page, [0, 0]);
  await name(page, '<b>Tír & "Nóg"');
  await stored('pin').toMatchObject([
    { name: '<b>Tír & "Nóg"', icon: expect.stringContaining('castle'), points: [[0, 0]] },
  ]);
  await caughtUp(page, terrane);
  expect((await difference(page, bare, await mapPicture(page))).far).toBeGreaterThan(0.0003);

  await pick(page, 'Objects', 'Route');
  await click(page, [4, 3]);
  await click(page, [200, 100]);
  await page.keyboard.press('Enter');
  await name(page, 'Salt Road');
  await stored('route').toMatchObject([{ points: metres([0, 0], [200, 100]) }]);
  await pick(page, 'Objects', 'Label');
  await click(page, [100, -100]);
  await page.keyboard.press('Escape');
  await caughtUp(page, terrane);
  expect(terrane.items('label')).toEqual([]);
  const before = await mapPicture(page);

  await pick(page, 'Select');
  await drag(page, [
    [100, 50],
    [100, 120],
  ]);
  await stored('route').toMatchObject([{ points: metres([0, 0], [100, 120], [200, 100]) }]);
  await page.keyboard.press('Escape');
  await drag(page, [
    [0, 0],
    [40, -60],
  ]);
  await stored('pin').toMatchObject([{ points: metres([40, -60]) }]);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await stored('route').toMatchObject([{ points: metres([0, 0], [200, 100]) }]);
  await page.reload();
  await settled(page);
  expect((await difference(page, before, await mapPicture(page))).mean).toBeLessThan(0.01);
  await openPanel(page, 'Objects');
  await page.getByLabel('Search objects').fill('nóg');
  await expect(page.getByRole('list', { name: 'Objects' }).getByRole('listitem')).toHaveText([
    '<b>Tír & "Nóg"',
  ]);
});

test('many objects are changed at once, and share a quick style', async ({ page, terrane }) => {
  const pins = () => expect.poll(() => terrane.items('pin'));
  terrane.apply([
    pin('Ash', [0, 0], { size: 20 }),
    pin('Elm', [100, 0], { size: 10 }),
    pin('Far', [220, 200]),
  ]);
  await terrane.open(page);
  await page.keyboard.down('Shift');
  await drag(page, [
    [-40, -60],
    [180, 60],
  ]);
  await page.keyboard.up('Shift');
  await expect(options(page).getByRole('heading')).toHaveText('2 objects');
  await expect(page.getByRole('spinbutton', { name: 'Icon size' })).toHaveAttribute(
    'placeholder',
    'Mixed',
  );
  await type(page, 'Icon size', 24);
  await pins().toMatchObject([{ size: 24 }, { size: 24 }, { name: 'Far' }]);

  await options(page).locator('summary', { hasText: 'Quick style' }).click();
  await button(page, 'Save as quick style').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Large');
  await page.keyboard.press('Enter');
  await expect.poll(() => terrane.items('quick_style')).toMatchObject([{ size: 24 }]);
  expect(terrane.items('pin').map(({ size, quick_style }) => [size, !!quick_style])).toEqual([
    [undefined, true],
    [undefined, true],
    [undefined, false],
  ]);
  await caughtUp(page, terrane);

  // The knob stands above the box, which holds the icons and a margin.
  await drag(page, [
    [50, -48],
    [150, 0],
  ]);
  await pins().toMatchObject([{ points: metres([50, -50]) }, { points: metres([50, 50]) }, {}]);

  await page.getByLabel('Within').fill('far');
  await button(options(page), 'Far').click();
  await expect(page.getByLabel('Within')).toHaveAttribute('placeholder', 'Far');
  await click(page, [220, 200]);
  await page.keyboard.press('Control+d');
  await pins().toHaveLength(6);
  await caughtUp(page, terrane);
  await page.keyboard.press('Delete');
  await pins().toMatchObject([{ name: 'Far' }, { name: 'Ash' }, { name: 'Elm' }]);
});

test('an object that is selected with its grandparent is duplicated once', async ({
  page,
  terrane,
}) => {
  const keep = pin('Keep', [100, 0], { children: [pin('Well', [200, 0])] });
  terrane.apply([pin('Town', [0, 0], { children: [keep] })]);
  await terrane.open(page);
  await click(page, [0, 0]);
  await page.keyboard.down('Shift');
  await click(page, [200, 0]);
  await page.keyboard.up('Shift');
  await expect(options(page).getByRole('heading')).toHaveText('2 objects');
  await page.keyboard.press('Control+d');
  await expect.poll(() => terrane.items('pin')).toHaveLength(6);
});

test('a locked object is not duplicated', async ({ page, terrane }) => {
  terrane.apply([pin('Keep', [0, 0], { locked: true })]);
  await terrane.open(page);
  await click(page, [0, 0]);
  await expect(button(options(page), 'Duplicate')).toBeDisabled();
  await page.keyboard.press('Control+d');
  await expect(page.getByText('Unlock it first.')).toBeVisible();
  expect(terrane.items('pin')).toHaveLength(1);
});

test('a class may have any name, and a tag stays a number', async ({ page, terrane }) => {
  terrane.apply([pin('Yard', [0, 0], { class: 'constructor', tags: { cranes: 2 } })]);
  await terrane.open(page);
  await click(page, [0, 0]);
  await expect(options(page).getByRole('heading').first()).toHaveText('Constructor');
  await page.locator('summary', { hasText: 'Notes and tags' }).click();
  const cranes = page.getByRole('textbox', { name: 'cranes', exact: true });
  await cranes.fill('3');
  await cranes.press('Enter');
  await expect.poll(() => terrane.items('pin')[0].tags).toEqual({ cranes: 3 });
});

test('a large population is shown with all its digits', async ({ page, terrane }) => {
  terrane.apply([pin('Highgarth', [0, 0], { class: 'city', tags: { population: 123456 } })]);
  await terrane.open(page);
  await click(page, [0, 0]);
  await expect(page.getByRole('spinbutton', { name: 'Population' })).toHaveValue('123456');
});

test('a label stays where it is dragged, until it is let go', async ({ page, terrane }) => {
  terrane.apply([pin('Highgarth', [0, 0])]);
  await terrane.open(page);
  const shown = await terrane.get(`/shown?pixel=${pixelM}&window=-1e5,-1e5,1e5,1e5`);
  const [west, south, east, north] = (await shown.json()).objects[0].label_boxes.at(-1);
  const [x, y] = [west + east, -south - north].map((sum) => Math.round(sum / 2 / pixelM));
  await drag(page, [
    [x, y],
    [x + 100, y + 80],
  ]);
  await expect.poll(() => terrane.items('pin')[0].label_at?.[0]).toBeGreaterThan(50 * pixelM);
  expect(terrane.items('pin')[0].points).toEqual([[0, 0]]);
  await button(page, 'Place the label automatically').click();
  await expect.poll(() => terrane.items('pin')[0].label_at).toBeUndefined();
});

test('an image of one’s own is placed and resized, and a bad one explained', async ({
  page,
  terrane,
}) => {
  const upload = (name, content) =>
    page
      .getByLabel('Add an SVG or PNG')
      .setInputFiles({ name, mimeType: 'image/svg+xml', buffer: Buffer.from(content) });
  await terrane.open(page);
  await pick(page, 'Objects', 'Picture');
  await upload('torn.svg', 'not a picture');
  await expect(page.locator('.notice.error')).toContainText('SVG');
  await upload(
    'ship.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h2L1 1z"/></svg>',
  );
  await expect(button(page, 'ship')).toHaveAttribute('aria-pressed', 'true');
  await click(page, [100, 0]);
  await caughtUp(page, terrane);

  // It is 160 by 80 pixels, and its box has a margin of 12.
  await pick(page, 'Select');
  await drag(page, [
    [192, 52],
    [232, 72],
  ]);
  await expect
    .poll(() => terrane.items('picture'))
    .toMatchObject([{ width: 200 * pixelM, points: metres([120, 10]) }]);
});

test('layers lock, hide and keep secrets', async ({ page, terrane }) => {
  terrane.apply([pin('Town', [100, 100])]);
  await terrane.open(page);
  const open = await mapPicture(page);
  const gap = async () => {
    await caughtUp(page, terrane);
    return (await difference(page, open, await mapPicture(page))).mean;
  };
  terrane.apply([
    { op: 'add', kind: 'layer', name: 'Secrets', audience: 'gm' },
    pin('Lair', [110, 100], { layer: 'Secrets', priority: 500 }),
  ]);
  expect(await gap()).toBeGreaterThan(0.01);
  await page.getByRole('radio', { name: 'Players' }).check();
  expect(await gap()).toBe(0);
  await page.getByRole('radio', { name: 'Game master' }).check();

  await openPanel(page, 'Objects');
  await button(page, 'Lock Secrets').click();
  await caughtUp(page, terrane);
  await page.keyboard.press('Control+a');
  await expect(options(page).getByLabel('Name', { exact: true })).toHaveValue('Town');
  await button(page, 'Lair').click();
  await expect(options(page).getByLabel('Name', { exact: true })).toBeDisabled();
  await button(page, 'Show Secrets').click();
  expect(await gap()).toBe(0);

  await button(page, 'Secrets').click();
  await button(page, 'Delete the layer').click();
  await choose(page, 'Its objects', 'Delete them too');
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect.poll(() => terrane.items()).toMatchObject([{ name: 'Town' }]);
  await expect(options(page)).toBeHidden();
});
