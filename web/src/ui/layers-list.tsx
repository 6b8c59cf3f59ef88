// The layers that objects lie on, the topmost first.
import {
  ArrowDown,
  ArrowUp,
  Eye,
  EyeOff,
  Lock,
  LockOpen,
  Plus,
  SquareDashedMousePointer,
  Trash2,
  VenetianMask,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { ObjectLayer } from '../api/items';
import type { EditorProps } from '../editor';
import { removeLayer } from '../objects/edits';
import { mostFound } from '../state/items';
import { complain } from '../state/notices';
import { text } from '../text';
import { IconButton, TextBox } from './controls';
import { Dialog } from './dialog';
import { useFound } from './found';
import { audienceOptions } from './inspector';
import { fieldName, Pick } from './item-field';

type Props = EditorProps & { layer: ObjectLayer };

function RemoveDialog({
  editor,
  layer,
  count,
  onClose,
}: Props & { count: number; onClose: () => void }) {
  /** A layer's id, 0 for none, or null to delete the objects. */
  const [heir, setHeir] = useState<number | null>(0);
  const others = editor.world.items.layers.value.filter(
    ({ id, locked }) => id !== layer.id && !locked,
  );
  const run = (signal: AbortSignal) => removeLayer(editor, layer, heir ?? undefined, signal);
  return (
    <Dialog
      title={text.layers.removeTitle(layer.name)}
      submit={{ label: text.common.remove, run }}
      onClose={onClose}
    >
      <p>{text.layers.holds(count)}</p>
      <Pick
        label={text.layers.fate}
        value={heir ?? undefined}
        options={[
          [0, text.layers.keep],
          ...others.map(({ id, name }) => [id, text.layers.moveTo(name)] as const),
          ['', text.layers.removeAll],
        ]}
        onChange={(key) => setHeir(key as number | null)}
      />
      {layer.audience && layer.audience !== 'all' && heir !== null && (
        <p class="help">{text.layers.revealing}</p>
      )}
    </Dialog>
  );
}

function LayerOptions({ editor, layer }: Props) {
  const { world, objects, toolbox } = editor;
  const { items } = world;
  const [isAsking, setAsking] = useState(false);
  const count = useFound(editor, { layer: layer.id, limit: 1 })?.total;
  const layers = items.layers.value;
  const place = layers.indexOf(layer);
  // All are numbered anew, as two that share an order could not be swapped.
  const move = (by: number) => {
    const moved = layers.toSpliced(place, 1).toSpliced(place + by, 0, layer);
    const changes = moved.flatMap(({ id, order }, i): [number, { order: number }][] =>
      order === moved.length - i ? [] : [[id, { order: moved.length - i }]],
    );
    items.update(...changes);
  };
  const select = async () => {
    const found = await items.search({ layer: layer.id, limit: mostFound });
    toolbox.pick('select');
    objects.choose(found.objects);
  };
  return (
    <div class="settings layer-options">
      <TextBox
        aria-label={text.layers.name}
        value={layer.name}
        onChange={(name) => name.trim() && items.update([layer.id, { name: name.trim() }])}
      />
      <Pick
        label={fieldName('audience')}
        value={layer.audience === 'all' ? undefined : layer.audience}
        options={audienceOptions()}
        onChange={(audience) => items.update([layer.id, { audience }])}
      />
      <div class="row">
        <span class="help grow">{count !== undefined && text.objects.counted(count)}</span>
        <IconButton
          icon={SquareDashedMousePointer}
          label={text.layers.select}
          disabled={!count}
          onClick={() => void select().catch(complain)}
        />
        <IconButton
          icon={ArrowUp}
          label={text.layers.raise}
          disabled={place === 0}
          onClick={() => move(-1)}
        />
        <IconButton
          icon={ArrowDown}
          label={text.layers.lower}
          disabled={place === layers.length - 1}
          onClick={() => move(1)}
        />
        <IconButton
          icon={Trash2}
          label={text.layers.remove}
          disabled={count === undefined}
          onClick={() => (count ? setAsking(true) : items.remove(layer.id))}
        />
      </div>
      {isAsking && (
        <RemoveDialog
          editor={editor}
          layer={layer}
          count={count ?? 0}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

export function LayersList({ editor }: EditorProps) {
  const { world, sheet, maker } = editor;
  const { items } = world;
  const [openId, setOpenId] = useState<number>();
  const borrowed = sheet.layers.value;
  const show = ({ id }: ObjectLayer, is: boolean) => {
    if (!borrowed) items.update([id, { visible: is && null }]);
    else
      sheet.choose({ layers: is ? [...borrowed, id] : borrowed.filter((other) => other !== id) });
  };
  const add = async () => {
    const id = await items.add('layer', { name: items.freeName('layer', text.layers.usualName) });
    if (borrowed && id) sheet.choose({ layers: [...borrowed, id] });
    setOpenId(id);
    maker.layer.value = id;
  };
  return (
    <>
      {items.layers.value.length === 0 && <p class="help">{text.layers.empty}</p>}
      <ul class="list layers" aria-label={text.layers.title}>
        {items.layers.value.map((layer) => {
          const { id, name, locked = false, audience = 'all' } = layer;
          const isShown = sheet.shows(layer);
          return (
            <li key={id} class={isShown ? '' : 'unseen'}>
              <button
                aria-expanded={id === openId}
                onClick={() => setOpenId(id === openId ? undefined : id)}
              >
                <span>{name}</span>
                {audience !== 'all' && <VenetianMask aria-hidden="true" />}
              </button>
              <IconButton
                icon={locked ? Lock : LockOpen}
                label={text.layers.locked(name)}
                aria-pressed={locked}
                onClick={() => items.update([id, { locked: !locked || null }])}
              />
              <IconButton
                icon={isShown ? Eye : EyeOff}
                label={text.layers.shown(name)}
                aria-pressed={isShown}
                onClick={() => show(layer, !isShown)}
              />
              {id === openId && <LayerOptions editor={editor} layer={layer} />}
            </li>
          );
        })}
      </ul>
      {borrowed && <p class="help">{text.layers.borrowed}</p>}
      {borrowed && (
        <button onClick={() => sheet.choose({ layers: undefined })}>{text.layers.giveBack}</button>
      )}
      <button onClick={() => void add().catch(complain)}>
        <Plus />
        {text.layers.add}
      </button>
    </>
  );
}
