// The fields of the selected objects.
import { CopyPlus, LocateFixed, Lock, LockOpen, Trash2 } from 'lucide-preact';
import type { MapObject, ObjectKind, Property } from '../api/items';
import type { Editor, EditorProps } from '../editor';
import { zoomLevel } from '../map/map';
import { duplicateChosen, removeChosen } from '../objects/edits';
import { Facts } from '../people/facts';
import { complain } from '../state/notices';
import { nameOf, text } from '../text';
import { IconButton, Section } from './controls';
import { zoomTo } from './found';
import { IconPicker } from './icon-picker';
import { fieldName, ItemField, Pick, sharedValue, Words } from './item-field';
import { ParentField, TagsField } from './object-relations';
import { ClassField, optionsOf } from './object-tools';
import { QuickStyleActions, QuickStyleField } from './quick-styles';

/** These have controls of their own. */
const apart = [
  'name',
  'description',
  'class',
  'audience',
  'min_zoom',
  'max_zoom',
  'icon',
  'locked',
];
/** The engine keeps these. */
const unshown = ['generated', 'replaces'];
const ofLabels = [
  'font',
  'font_size',
  'text_colour',
  'halo',
  'italic',
  'bold',
  'capitals',
  'spacing',
  'wrap',
  'priority',
  'angle',
];

/** Every object takes all of an appearance, but these fields show only on some kinds. */
const showsOn: Record<string, ObjectKind[] | undefined> = {
  colour: ['pin', 'route', 'region'],
  opacity: ['pin', 'route', 'region', 'picture'],
  size: ['pin'],
  fill: ['route', 'region'],
  line_width: ['route', 'region'],
  dash: ['route', 'region'],
  ground: ['region'],
  band: ['region'],
  outline: ['region'],
  pattern: ['region'],
  tint: ['region'],
  clip: ['route', 'region'],
  true_width: ['route', 'region'],
};

function affects({ name }: Property, object: MapObject): boolean {
  const { kind, points, label_at, shapes } = object;
  if (name === 'angle') return label_at !== undefined || (kind !== 'pin' && points.length === 1);
  if (ofLabels.includes(name)) return kind !== 'picture';
  return shapes !== undefined || (showsOn[name]?.includes(kind) ?? true);
}

/** The fields that all of the objects take, and that would change any of them. */
function fieldsOf({ catalogue }: Editor, objects: MapObject[], kinds: ObjectKind[]): Property[] {
  const [first = [], ...rest] = kinds.map((kind) => catalogue.kinds[kind] ?? []);
  return first
    .filter(
      ({ name, type }) => type !== 'other' && !apart.includes(name) && !unshown.includes(name),
    )
    .filter(({ name }) => rest.every((fields) => fields.some((field) => field.name === name)))
    .filter((field) => objects.some((object) => affects(field, object)));
}

export const audienceOptions = () =>
  ['all', 'gm', 'hidden'].map(
    (key) => [key === 'all' ? '' : key, text.inspector.audiences[key] ?? key] as const,
  );

function ZoomRange({ editor: { objects, map } }: EditorProps) {
  const { levels } = text.inspector;
  const last = levels.length - 1;
  const options = levels.map((name, level) => [level, `${level} ${name}`] as const);
  const rangeOf = (object: MapObject) =>
    [Number(object.min_zoom ?? 0), Number(object.max_zoom ?? last)] as const;
  const fieldsFor = (least: number, most: number) => ({
    min_zoom: least || null,
    max_zoom: most === last ? null : most,
  });
  return (
    <>
      {([0, 1] as const).map((end) => (
        <Pick
          key={end}
          label={fieldName(end === 0 ? 'min_zoom' : 'max_zoom')}
          value={sharedValue(objects.chosen.value.map((object) => rangeOf(object)[end]))}
          options={options}
          onChange={(key) =>
            objects.update((object) => {
              const [[least, most], level] = [rangeOf(object), Number(key)];
              return end === 0
                ? fieldsFor(level, Math.max(level, most))
                : fieldsFor(Math.min(level, least), level);
            })
          }
        />
      ))}
      <p class="help">
        {text.inspector.levelNow(options[zoomLevel(map.resolution.value)]?.[1] ?? '')}
      </p>
    </>
  );
}

function ObjectFields({ editor, kinds }: EditorProps & { kinds: ObjectKind[] }) {
  const { objects, world } = editor;
  const chosen = objects.chosen.value;
  const shared = (name: string) => sharedValue(chosen.map((object) => object[name]));
  const found: Record<string, string | undefined> = { size: 'icon_px', font_size: 'label_px' };
  const usualOf = (name: string) =>
    sharedValue(
      chosen.map(
        (object) =>
          world.items.find('quick_style', object.quick_style)?.[name] ??
          (object[found[name] ?? ''] || undefined),
      ),
    );
  // A colour's picker may close after a click that has selected something else.
  const update = (fields: Parameters<typeof objects.update>[0]) => objects.update(fields, chosen);
  const control = (field: Property) => (
    <ItemField
      key={field.name}
      field={field}
      value={shared(field.name)}
      usual={usualOf(field.name)}
      onChange={(value) => update({ [field.name]: value })}
    />
  );
  const fields = fieldsOf(editor, chosen, kinds);
  const lettering = (kinds.includes('picture') && kinds.length === 1 ? [] : ofLabels).flatMap(
    (name) => fields.filter((field) => field.name === name),
  );
  const looks = fields.filter((field) => !lettering.includes(field));
  const hasIcon = kinds.length === 1 && (kinds[0] === 'pin' || kinds[0] === 'picture');
  const layers = world.items.layers.value.filter(
    ({ id, locked }) => !locked || id === shared('layer'),
  );
  const lone = chosen.length === 1 ? chosen[0] : undefined;
  const { sections } = text.inspector;
  return (
    <>
      <Words
        label={text.common.name}
        value={shared('name')}
        isShort
        onChange={(name) => update({ name })}
      />
      {lone && <Facts editor={editor} object={lone} />}
      <div class="settings">
        <ClassField editor={editor} kinds={kinds} value={shared('class')} onChange={update} />
        <QuickStyleField editor={editor} />
        <Pick
          label={fieldName('layer')}
          value={shared('layer')}
          options={optionsOf(layers, text.layers.none)}
          onChange={(layer) => update({ layer })}
        />
        <Pick
          label={fieldName('audience')}
          value={sharedValue(
            chosen.map(({ audience }) => (audience === 'all' ? undefined : audience)),
          )}
          options={audienceOptions()}
          onChange={(audience) => update({ audience })}
        />
        <ParentField editor={editor} />
      </div>
      {chosen.some(({ label_at }) => label_at) && (
        <button
          onClick={() =>
            update(({ label_at }) => (label_at ? { label_at: null, angle: null } : {}))
          }
        >
          {text.inspector.automaticLabel}
        </button>
      )}
      <div>
        {looks.length > 0 && (
          <Section id="object.appearance" title={sections.appearance}>
            <div class="settings">{looks.map(control)}</div>
            {hasIcon && (
              <IconPicker
                editor={editor}
                icon={shared('icon')}
                image={shared('image')}
                onlyImages={kinds[0] === 'picture'}
                onChange={update}
              />
            )}
          </Section>
        )}
        {lettering.length > 0 && (
          <Section id="object.label" title={sections.label} startsFolded={looks.length > 0}>
            <div class="settings">{lettering.map(control)}</div>
          </Section>
        )}
        <Section id="object.quick" title={fieldName('quick_style')} startsFolded>
          <QuickStyleActions editor={editor} />
        </Section>
        <Section id="object.zoom" title={sections.zoom} startsFolded>
          <div class="settings">
            <ZoomRange editor={editor} />
          </div>
        </Section>
        <Section id="object.notes" title={sections.notes} startsFolded>
          <Words
            label={fieldName('description')}
            value={shared('description')}
            onChange={(description) => update({ description })}
          />
          <TagsField editor={editor} />
        </Section>
      </div>
    </>
  );
}

export function Inspector({ editor }: EditorProps) {
  const { objects } = editor;
  const chosen = objects.chosen.value;
  const kinds = [...new Set(chosen.map(({ kind }) => kind))];
  const isLocked = objects.isLocked.value;
  const isOnLockedLayer = objects.isOnLockedLayer.value;
  const [first] = chosen;
  // A derived thing keeps its fields, and the focus, when it is stored and gets an id.
  const key = chosen.map(({ id, replaces }) => replaces ?? id).join();
  return (
    <>
      <div class="row">
        <h2>
          {chosen.length > 1
            ? text.objects.counted(chosen.length)
            : nameOf(first?.class ?? first?.kind ?? '')}
        </h2>
        <IconButton
          icon={LocateFixed}
          label={text.tools.zoom}
          onClick={() => zoomTo(editor, chosen)}
        />
        <IconButton
          icon={isLocked ? Lock : LockOpen}
          label={text.objects.lock}
          aria-pressed={isLocked}
          disabled={isOnLockedLayer}
          onClick={() =>
            objects.update(
              { locked: isLocked ? null : true },
              chosen.filter(({ locked }) => !isLocked || locked),
            )
          }
        />
        <IconButton
          icon={CopyPlus}
          label={text.objects.duplicate}
          shortcut="Ctrl+D"
          disabled={isLocked}
          onClick={() => void duplicateChosen(editor).catch(complain)}
        />
        <IconButton
          icon={Trash2}
          label={text.common.remove}
          disabled={isLocked}
          onClick={() => removeChosen(editor)}
        />
      </div>
      {isLocked && (
        <p class="help">{isOnLockedLayer ? text.objects.locked : text.objects.lockedItself}</p>
      )}
      <fieldset key={key} class="stack" disabled={isLocked}>
        <ObjectFields editor={editor} kinds={kinds} />
      </fieldset>
    </>
  );
}
