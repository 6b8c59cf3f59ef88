// A world's people: making them, changing them, and travelling among them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

const recipe =
  'new oak.terrane --force --seed people --size 500x350km --set land.continents=1 --set people.nations=2 --set people.spacing=60 --set people.towns=3';

const options = (page) => page.getByRole('region', { name: 'Tool options' });
const nameBox = (page) => options(page).getByLabel('Name', { exact: true });
const allOf = (terrane, subclass) => terrane.items().filter((item) => item.class === subclass);
const now = (terrane, { id }) => terrane.items().find((item) => item.id === id);
const stepOf = async (terrane) => (await (await terrane.get('')).json()).step;
/** Where a point lies on a map with that centre and pixel. */
const pixelOf = ([x, y], [middleX, middleY, pixelM]) => [
  (x - middleX) / pixelM,
  (middleY - y) / pixelM,
];

async function rename(page, name) {
  await nameBox(page).fill(name);
  await nameBox(page).press('Enter');
}

test('a new world has people unless they are left out', async ({ page, terrane }) => {
  for (const name of ['Peopled', 'Empty']) {
    await page.goto(terrane.address.href);
    await page.getByLabel('Name').fill(name);
    await page.getByLabel('Seed', { exact: true }).fill('people');
    await type(page, 'Width', 600);
    await type(page, 'Height', 400);
    if (name === 'Empty') await page.getByLabel('With nations, towns and roads').uncheck();
    await button(page, 'Create world').click();
    await page.waitForURL(/world=/);
  }
  const classesOf = (name) =>
    JSON.parse(terrane.run(`items ${name}.terrane --json`)).map((item) => item.class);
  expect(classesOf('Peopled')).toEqual(expect.arrayContaining(['realm', 'capital']));
  expect(classesOf('Empty')).toEqual([]);
});

test('a world is populated, and a drowned town is moved ashore', async ({ page, terrane }) => {
  terrane.run(`${recipe} --no-people`);
  await terrane.open(page, [0, 0, 1200]);
  await openPanel(page, 'World');
  await button(page, 'Everywhere').click();
  await expect.poll(() => allOf(terrane, 'capital').length).toBe(2);
  await settled(page);

  const [town] = allOf(terrane, 'capital');
  terrane.apply([{ op: 'stroke', brush: 'sea', radius: 3000, points: town.points }]);
  const offer = page.getByRole('group', { name: 'Conflicts' }).filter({ hasText: town.name });
  await expect(offer).toContainText(`${town.name} is under water`);
  await button(offer, 'Fix').click();
  await expect.poll(() => now(terrane, town).points).not.toEqual(town.points);
  await expect(offer).toBeHidden();
});

test('a town that is renamed while the view is populated is kept', async ({ page, terrane }) => {
  terrane.run(recipe);
  const [town] = allOf(terrane, 'town');
  await terrane.open(page, [...town.points[0], 200]);
  await openPanel(page, 'World');
  const renameFirst = async (route) => {
    const response = await route.fetch();
    terrane.apply([{ op: 'update', id: town.id, name: 'Mine' }]);
    await route.fulfill({ response });
  };
  await page.route((url) => url.pathname.endsWith('/people'), renameFirst, { times: 1 });
  await button(page, 'In this view').click();
  await expect(page.getByText(/^(Made |There is nothing to make)/).first()).toBeVisible();
  expect(terrane.items('pin').map(({ name }) => name)).toContain('Mine');
});

test('the view is populated again with a list of names, in one step', async ({ page, terrane }) => {
  terrane.run(recipe);
  const before = terrane.items();
  // A view gets as many towns as it loses, and a capital stays with its realm.
  const [town] = allOf(terrane, 'town');
  const view = [...town.points[0], 200];
  const isFar = ({ points }) => Math.hypot(...pixelOf(points[0], view)) > 450;
  const far = terrane.items('pin').filter(isFar);
  const step = await stepOf(terrane);
  await terrane.open(page, view);
  await openPanel(page, 'World');
  await page.getByText('Your own names').click();
  const load = (name, bytes) => {
    writeFileSync(join(terrane.folder, name), bytes);
    return page.getByLabel('Load a text file').setInputFiles(join(terrane.folder, name));
  };
  await load('old.txt', Buffer.from('Troms\xf8', 'latin1'));
  await expect(page.getByText('old.txt is not plain text in UTF-8.')).toBeVisible();
  const names = ['Tromsø', '<b>Bergen', 'Narvik', 'Molde', 'Hamar'];
  await load('norse.txt', `\ufeff${names.join('\r\n')}`);
  await expect(page.getByLabel('Names, one to a line')).toHaveValue(names.join('\n'));

  await button(page, 'In this view').click();
  await expect(page.getByText(/ has 5 names$/).first()).toBeVisible();
  expect(await stepOf(terrane)).toBe(step + 1);
  expect(terrane.items('pin').filter(({ name }) => names.includes(name))).not.toEqual([]);
  expect(far).not.toEqual([]);
  expect(terrane.items('pin')).toEqual(expect.arrayContaining(far));
  await page.keyboard.press('Control+z');
  await expect.poll(() => terrane.items()).toEqual(before);
});

test('a town is read, renamed, moved, locked and deleted', async ({ page, terrane }) => {
  terrane.run(recipe);
  const [town] = allOf(terrane, 'capital');
  const roadsTo = (at) =>
    allOf(terrane, 'road').filter(({ points }) =>
      [points[0], points.at(-1)].some((end) => Math.hypot(end[0] - at[0], end[1] - at[1]) < 1),
    ).length;
  const roads = roadsTo(town.points[0]);
  expect(roads).toBeGreaterThan(0);
  await terrane.open(page, [...town.points[0], 700]);
  await click(page, [0, 0]);
  await expect(nameBox(page)).toHaveValue(town.name);
  await expect(options(page)).toContainText(town.description);
  const population = options(page).getByRole('spinbutton', { name: 'Population' });
  await expect(population).toHaveValue(String(town.tags.population));

  await rename(page, 'Highmoot');
  await type(page, 'Population', 1234);
  await drag(page, [
    [0, 0],
    [30, -30],
  ]);
  await caughtUp(page, terrane);
  const moved = now(terrane, town);
  expect(moved).toMatchObject({ name: 'Highmoot', tags: { ...town.tags, population: 1234 } });
  expect(moved.points).not.toEqual(town.points);
  expect([roadsTo(town.points[0]), roadsTo(moved.points[0])]).toEqual([0, roads]);

  await button(options(page), 'Lock').click();
  await expect(nameBox(page)).toBeDisabled();
  await page.keyboard.press('Delete');
  await expect(page.getByText('Unlock it first.')).toBeVisible();
  await expect.poll(() => now(terrane, town)).toEqual({ ...moved, locked: true });
  await button(options(page), 'Lock').click();
  await button(options(page), 'Delete').click();
  await expect.poll(() => allOf(terrane, 'capital').length).toBe(1);
});

test('a drag on a generated road pans, and a click selects it', async ({ page, terrane }) => {
  terrane.run(recipe);
  const before = terrane.items();
  const [road] = allOf(terrane, 'road').sort((a, b) => b.points.length - a.points.length);
  // Off its points, where another road could join it.
  const [from, to] = road.points.slice(road.points.length >> 1);
  const view = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, 200];
  await terrane.open(page, view);
  const address = page.url();
  await drag(page, [
    [0, 0],
    [60, 40],
  ]);
  await expect(page).not.toHaveURL(address);
  await expect(options(page)).toBeHidden();
  await terrane.open(page, view);
  await click(page, [0, 0]);
  await expect(options(page).getByRole('heading', { name: 'Road' })).toBeVisible();
  expect(terrane.items()).toEqual(before);
});

test('a village and a building are stored by their first change', async ({ page, terrane }) => {
  terrane.run(recipe);
  const [x, y] = allOf(terrane, 'capital')[0].points[0];
  const derivedAt = async (at) => (await terrane.get(`/derived?pixel=1&at=${at}`)).json();
  const window = [x - 15000, y - 15000, x + 15000, y + 15000];
  terrane.run(`export oak.terrane settlements -o near.geojson --window=${window} --width=600`);
  const { geometry, properties } = JSON.parse(
    readFileSync(join(terrane.folder, 'near.geojson')),
  ).features.find((place) => place.properties.replaces);
  const step = await stepOf(terrane);

  await terrane.open(page, [...geometry.coordinates, 60]);
  await click(page, [0, 0]);
  await expect(nameBox(page)).toHaveValue(properties.name);
  await settled(page);
  expect(await stepOf(terrane)).toBe(step);
  // The second change is made before the first has been answered.
  let release;
  const held = new Promise((done) => (release = done));
  await page.route('**/edits?*', (route) => held.then(() => route.continue()));
  await rename(page, 'Little Hay');
  await type(page, 'Population', 77);
  release();
  await expect
    .poll(() => allOf(terrane, 'village'))
    .toMatchObject([
      { name: 'Little Hay', replaces: properties.replaces, tags: { population: 77 } },
    ]);
  expect(await stepOf(terrane)).toBe(step + 2);

  let house;
  for (let east = -300; house?.class !== 'building' && east < 300; east += 3)
    house = await derivedAt([x + east, y + 60]);
  const middle = [0, 1].map((i) => (house.points[0][i] + house.points[2][i]) / 2);
  await terrane.open(page, [...middle, 1]);
  const standing = await mapPicture(page);
  await click(page, [0, 0]);
  await expect(options(page).getByRole('heading', { name: 'Building' })).toBeVisible();
  await page.keyboard.press('Delete');
  await caughtUp(page, terrane);
  expect(allOf(terrane, 'building')).toMatchObject([
    { replaces: house.replaces, audience: 'hidden' },
  ]);
  expect(await stepOf(terrane)).toBe(step + 3);
  expect((await difference(page, standing, await mapPicture(page))).far).toBeGreaterThan(0);
  await page.keyboard.press('Control+z');
  await expect.poll(() => derivedAt(middle)).toEqual(house);

  await caughtUp(page, terrane);
  await click(page, [0, 0]);
  await expect(nameBox(page)).toBeVisible();
  await page.keyboard.press('Shift+ArrowRight');
  const moved = house.points.map(([east, north]) => [
    expect.closeTo(east + 4, 1),
    expect.closeTo(north, 1),
  ]);
  await expect.poll(() => allOf(terrane, 'building')).toMatchObject([{ points: moved }]);
  await caughtUp(page, terrane);
  await page.keyboard.press('Delete');
  await expect.poll(() => allOf(terrane, 'building')).toMatchObject([{ audience: 'hidden' }]);
});

test('borders are painted, and seen in the political view', async ({ page, terrane }) => {
  terrane.run(recipe);
  // The western one first, so that the other does not lie under the tool's panel.
  const [home, abroad] = allOf(terrane, 'capital')
    .map(({ points }) => points[0])
    .sort((a, b) => a[0] - b[0]);
  const holds = (ring, [x, y]) =>
    ring.filter(([ax, ay], i) => {
      const [bx, by] = ring.at(i - 1);
      return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
    }).length % 2;
  const rulersOf = (at) =>
    allOf(terrane, 'realm')
      .filter((realm) => {
        const rings = [realm, ...(realm.shapes ?? [])].flatMap(({ points, holes = [] }) => [
          points,
          ...holes,
        ]);
        return rings.filter((ring) => holds(ring, at)).length % 2;
      })
      .map(({ name }) => name);
  const [[ours], [theirs]] = [rulersOf(home), rulersOf(abroad)];
  expect(ours).not.toBe(theirs);
  const view = [...home, 1000];
  await terrane.open(page, view);
  let last = await mapPicture(page);
  for (const style of ['Resources', 'Strategic', 'Political']) {
    await page.getByRole('radio', { name: style }).check();
    await settled(page);
    const picture = await mapPicture(page);
    expect((await difference(page, last, picture)).far).toBeGreaterThan(0.001);
    last = picture;
    const legend = page.getByRole('list', { name: 'Legend' });
    if (style === 'Political') await expect(legend).toBeHidden();
    else await expect(legend).toContainText(style === 'Resources' ? 'Fertile soil' : 'Harbour');
  }

  await pick(page, 'People', 'Borders');
  await drag(page, [[0, 0], pixelOf(abroad, view)]);
  await expect.poll(() => rulersOf(abroad)).toEqual([ours]);
  await caughtUp(page, terrane);
  expect((await difference(page, last, await mapPicture(page))).far).toBeGreaterThan(0.001);
  await page.getByLabel('Paint for').selectOption({ label: theirs });
  await click(page, [0, 0]);
  await expect.poll(() => rulersOf(home)).toEqual([theirs]);
});

test('the time from town to town is told, and the way is drawn', async ({ page, terrane }) => {
  terrane.run(recipe);
  const [from, to] = allOf(terrane, 'capital');
  const { foot, mounted } = JSON.parse(
    terrane.run(['travel', 'oak.terrane', from.name, to.name, '--json']),
  );
  await terrane.open(page, [...from.points[0], 1200]);
  await pick(page, 'People', 'Travel time');
  await click(page, [2, 2]);
  await expect(page.getByLabel('From', { exact: true })).toHaveValue(from.name);
  const onMap = () => page.screenshot({ clip: { x: 390, y: 150, width: 350, height: 400 } });
  const bare = await onMap();
  const goTo = async (name) => {
    await page.getByLabel('To', { exact: true }).fill(name);
    await page.keyboard.press('Enter');
  };
  await goTo(to.name.toUpperCase());
  await expect(page.getByRole('button', { name: 'On foot' })).toContainText(`${foot.days} day`);
  await expect(page.getByRole('button', { name: 'Mounted' })).toContainText(`${mounted.days} day`);
  await settled(page);
  expect((await difference(page, bare, await onMap())).far).toBeGreaterThan(0.001);
  await goTo('Atlantis');
  await expect(page.getByText('No place is named “Atlantis”')).toBeVisible();
});
