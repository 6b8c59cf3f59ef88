// The inspector's controls for an appearance that objects share under a name.
import { Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Fields, MapObject } from '../api/items';
import type { Edit } from '../api/types';
import type { Editor, EditorProps } from '../editor';
import { complain } from '../state/notices';
import { text } from '../text';
import { IconButton, TextField } from './controls';
import { Dialog } from './dialog';
import { fieldName, Pick, sharedValue } from './item-field';
import { optionsOf } from './object-tools';

/** The fields of an appearance that something has. */
function lookOf({ catalogue }: Editor, thing: Fields | undefined): Fields {
  const names = catalogue.kinds.quick_style?.map(({ name }) => name) ?? [];
  const fields = Object.entries(thing ?? {});
  return Object.fromEntries(fields.filter(([key]) => key !== 'name' && names.includes(key)));
}

const clearing = (look: Fields) => Object.fromEntries(Object.keys(look).map((key) => [key, null]));

export function QuickStyleField({ editor }: EditorProps) {
  const { objects, world } = editor;
  const styles = world.items.of('quick_style');
  if (styles.length === 0) return null;
  return (
    <Pick
      label={fieldName('quick_style')}
      value={sharedValue(objects.chosen.value.map((object) => object.quick_style))}
      options={optionsOf(styles, text.inspector.none)}
      onChange={(id) => {
        // Their own fields would override it, and it would seem to do nothing.
        const look = lookOf(editor, world.items.find('quick_style', id));
        objects.update({ ...clearing(look), quick_style: id });
      }}
    />
  );
}

export function QuickStyleActions({ editor }: EditorProps) {
  const { objects, world } = editor;
  const [name, setName] = useState<string | null>(null);
  const chosen = objects.chosen.value;
  const style = world.items.find('quick_style', sharedValue(chosen.map((one) => one.quick_style)));
  const sharedBy = (all: MapObject[]) =>
    Object.entries(lookOf(editor, all[0])).filter(([key, value]) =>
      all.every((one) => one[key] === value),
    );
  const own = Object.fromEntries(sharedBy(chosen));
  const hasOwn = Object.keys(own).length > 0;
  const handOver = (first: Edit, quick_style: string) =>
    world.editAll([
      first,
      ...chosen.map(({ id }) => ({ op: 'update', id, ...clearing(own), quick_style })),
    ]);
  const save = (called: string) =>
    handOver(
      { op: 'add', kind: 'quick_style', name: called, ...lookOf(editor, style), ...own },
      called,
    );
  return (
    <>
      {style && (
        <div class="row">
          <button
            class="grow clipped"
            title={text.quickStyles.updateHelp}
            disabled={!hasOwn}
            onClick={() =>
              void handOver({ op: 'update', id: style.id, ...own }, style.name).catch(complain)
            }
          >
            <span>{text.quickStyles.update(style.name)}</span>
          </button>
          <IconButton
            icon={Trash2}
            label={text.quickStyles.remove(style.name)}
            onClick={() => world.items.remove(style.id)}
          />
        </div>
      )}
      <button
        disabled={!hasOwn}
        onClick={() => setName(world.items.freeName('quick_style', text.quickStyles.usualName))}
      >
        {text.quickStyles.save}
      </button>
      {!hasOwn && <p class="help">{text.quickStyles.nothingOwn}</p>}
      {name !== null && (
        <Dialog
          title={text.quickStyles.save}
          submit={{ label: text.common.save, run: () => save(name.trim()) }}
          onClose={() => setName(null)}
        >
          <p>{text.quickStyles.about}</p>
          <TextField label={text.common.name} value={name} required live onChange={setName} />
        </Dialog>
      )}
    </>
  );
}
