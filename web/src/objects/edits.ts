// Changes that reach beyond the selected objects: to their descendants, or to all of a layer.
import { additionOf, type MapObject, type ObjectLayer } from '../api/items';
import type { Edit, Point } from '../api/types';
import type { Editor } from '../editor';
import { mostFound } from '../state/items';
import { announce } from '../state/notices';
import { text } from '../text';
import { isDerived } from './derived';
import { transformed } from './shapes';

const copyShiftPx = 16;
const generationsInAnEdit = 2;

/** Descendants first, as they could not be named once their ancestor had taken them along. */
const deletions = (objects: MapObject[]): Edit[] =>
  objects
    .toSorted((a, b) => (a.descendants ?? 0) - (b.descendants ?? 0))
    .map(({ id }) => ({ op: 'delete', id }));

/** Without its stand-in, a derived building is drawn again. The engine itself remembers pins. */
const wouldComeBack = (object: MapObject) =>
  object.replaces !== undefined &&
  object.kind !== 'pin' &&
  object.audience !== 'hidden' &&
  !isDerived(object);

export function removeChosen({ objects }: Editor): void {
  if (objects.isLocked.value) {
    announce(text.objects.stillLocked);
    return;
  }
  const chosen = objects.chosen.value;
  const hidings = chosen
    .filter(wouldComeBack)
    .map(({ id }) => ({ op: 'update', id, audience: 'hidden' }));
  const edits = [...hidings, ...deletions(chosen.filter((object) => !wouldComeBack(object)))];
  void objects.alter({ edits, forms: [] });
  objects.choose([]);
}

/** Copies objects with all their descendants, and returns the ids of the topmost copies. */
async function copy(editor: Editor, roots: MapObject[], move: Point): Promise<number[]> {
  const { world } = editor;
  // A copy is the user's own, and takes nothing's place.
  const copyOf = (object: MapObject): Edit =>
    additionOf(transformed(object, { about: [0, 0], move }), { generated: null, replaces: null });
  // The engine numbers each root and then its descendants, generation by generation.
  const numbered: { source: MapObject; edit: Edit; depth: number }[] = [];
  const deeper: { children: MapObject[]; place: number }[] = [];
  for (const root of roots) {
    const family = [{ source: root, edit: copyOf(root), depth: 0 }];
    for (const [i, { source, edit, depth }] of family.entries()) {
      if (!source.descendants) continue;
      const { objects } = await world.items.search({ parent: source.id, limit: mostFound });
      if (depth === generationsInAnEdit) {
        deeper.push({ children: objects, place: numbered.length + i });
        continue;
      }
      const young = objects.map((one) => ({ source: one, edit: copyOf(one), depth: depth + 1 }));
      edit.children = young.map((child) => child.edit);
      family.push(...young);
    }
    numbered.push(...family);
  }
  const edits = numbered.flatMap(({ edit, depth }) => (depth === 0 ? [edit] : []));
  const { ids = [] } = await world.editAll(edits);
  const rest = deeper.flatMap(({ children, place }) =>
    children.map((child) => ({ ...child, parent: ids[place] })),
  );
  if (rest.length > 0) await copy(editor, rest, move);
  return ids.filter((_, i) => numbered[i]?.depth === 0);
}

/** Those that have no ancestor among the others. */
async function topmost({ world }: Editor, objects: MapObject[]): Promise<MapObject[]> {
  const parents = new Map<number, number | undefined>();
  for (let generation = objects; generation.length > 0;) {
    for (const { id, parent } of generation) parents.set(id, parent);
    const unknown = generation.flatMap(({ parent }) =>
      parent && !parents.has(parent) ? [parent] : [],
    );
    generation = await world.items.objectsOf([...new Set(unknown)]);
  }
  const ids = new Set(objects.map(({ id }) => id));
  const leadsToOne = (id: number | undefined): boolean =>
    id !== undefined && (ids.has(id) || leadsToOne(parents.get(id)));
  return objects.filter(({ parent }) => !leadsToOne(parent));
}

export async function duplicateChosen(editor: Editor): Promise<void> {
  const { objects, map, world } = editor;
  if (objects.isLocked.value) {
    announce(text.objects.stillLocked);
    return;
  }
  const chosen = objects.chosenIds.value;
  const shift = copyShiftPx * map.resolution.value;
  await world.outbox.drained();
  const derived = objects.chosen.value.filter(isDerived);
  const stored = await world.items.objectsOf([...chosen].filter((id) => !isDerived({ id })));
  const roots = await topmost(editor, [...stored, ...derived]);
  if (roots.length === 0) return;
  objects.choose(await world.items.objectsOf(await copy(editor, roots, [shift, -shift])));
}

/** Its objects go to another layer (0 for none), or else are deleted with it. */
export async function removeLayer(
  { world }: Editor,
  { id }: ObjectLayer,
  heir: number | undefined,
  signal: AbortSignal,
) {
  await world.outbox.drained();
  for (let isLast = false; !isLast;) {
    const { total, objects } = await world.items.search({ layer: id, limit: mostFound }, signal);
    const moves = objects.map((object) => ({ op: 'update', id: object.id, layer: heir || null }));
    isLast = total === objects.length;
    await world.editAll([
      ...(world.items.find('layer', id)?.locked ? [{ op: 'update', id, locked: null }] : []),
      ...(heir === undefined ? deletions(objects) : moves),
      ...(isLast ? [{ op: 'delete', id }] : []),
    ]);
  }
}
