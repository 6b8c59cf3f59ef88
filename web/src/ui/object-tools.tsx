// The options of the tools that add objects, and the box in which a new one is named.
import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Fields, NewObject, ObjectKind } from '../api/items';
import type { EditorProps } from '../editor';
import { snaps } from '../state/preferences';
import { nameOf, text, type Names } from '../text';
import { Check } from './controls';
import { IconPicker } from './icon-picker';
import { fieldName, Pick } from './item-field';
import { ToolGrid } from './tool-grid';

interface ClassProps extends EditorProps {
  kinds: ObjectKind[];
  value: unknown;
  onChange: (fields: Fields) => void;
}

export function ClassField({ editor, kinds, value, onChange }: ClassProps) {
  const known = new Set(kinds.flatMap((kind) => editor.catalogue.classes[kind] ?? []));
  if (known.size === 0) return null;
  return (
    <Pick
      label={fieldName('class')}
      value={value}
      options={[
        ['', text.inspector.plain],
        ...[...known].map((key) => [key, nameOf(key)] as const),
      ]}
      other=""
      onChange={(key) => onChange({ class: key })}
    />
  );
}

export const optionsOf = (items: { id: number; name: string }[], none: string) => [
  ['', none] as const,
  ...items.map(({ id, name }) => [id, name] as const),
];

export function ObjectTools({ editor, kind }: EditorProps & { kind: ObjectKind }) {
  const { maker, world } = editor;
  const helps: Names = text.objects.kinds;
  const options = maker.optionsOf(kind);
  const quickStyles = world.items.of('quick_style');
  const set = (fields: Fields) => maker.setOptions(kind, fields);
  return (
    <>
      <ToolGrid editor={editor} helpOf={(tool) => helps[tool]} />
      <p class="help">{helps[kind]}</p>
      <div class="settings" key={kind}>
        <ClassField editor={editor} kinds={[kind]} value={options.class} onChange={set} />
        {quickStyles.length > 0 && (
          <Pick
            label={fieldName('quick_style')}
            value={options.quick_style}
            options={optionsOf(quickStyles, text.inspector.none)}
            onChange={(quick_style) => set({ quick_style })}
          />
        )}
        <Pick
          label={fieldName('layer')}
          value={options.layer}
          options={optionsOf(maker.openLayers.value, text.layers.none)}
          onChange={(id) => (maker.layer.value = Number(id))}
        />
      </div>
      {(kind === 'pin' || kind === 'picture') && (
        <IconPicker
          key={`icon ${kind}`}
          editor={editor}
          icon={options.icon}
          image={options.image}
          onlyImages={kind === 'picture'}
          onChange={set}
        />
      )}
      {(kind === 'route' || kind === 'region') && (
        <Check
          label={fieldName('smooth')}
          checked={options.smooth === true}
          onChange={(is) => set({ smooth: is || null })}
        />
      )}
      {kind !== 'label' && (
        <Check
          label={text.objects.snap}
          help={text.objects.snapHelp}
          checked={snaps.value}
          onChange={(is) => (snaps.value = is)}
        />
      )}
    </>
  );
}

/** Lies on the map, by the end of the object that was just drawn. */
export function NameBox({ editor: { maker, map }, object }: EditorProps & { object: NewObject }) {
  const box = useRef<HTMLInputElement>(null);
  const pixel = useSignal([0, 0]);
  useLayoutEffect(() => {
    const place = () => {
      pixel.value = map.ol.getPixelFromCoordinate(object.points.at(-1) ?? [0, 0]);
    };
    place();
    box.current?.focus({ preventScroll: true });
    map.ol.on('postrender', place);
    return () => map.ol.un('postrender', place);
  }, [map, object, pixel]);
  const onKey = (event: KeyboardEvent) => {
    const undoes = event.key === 'z' && (event.ctrlKey || event.metaKey) && !maker.name.value;
    if (event.isComposing || !(undoes || event.key === 'Enter' || event.key === 'Escape')) return;
    event.preventDefault();
    if (undoes) maker.cancel();
    if (event.key === 'Escape') maker.name.value = '';
    map.ol.getTargetElement()?.focus({ focusVisible: false } as FocusOptions);
  };
  return (
    <input
      ref={box}
      type="text"
      class="name-box"
      dir="auto"
      autocomplete="off"
      spellcheck={false}
      maxLength={250}
      aria-label={text.objects.newName}
      placeholder={object.kind === 'label' ? text.objects.wordsPrompt : text.objects.namePrompt}
      style={{ '--x': `${pixel.value[0] ?? 0}px`, '--y': `${pixel.value[1] ?? 0}px` }}
      value={maker.name.value}
      onInput={(event) => (maker.name.value = event.currentTarget.value)}
      onKeyDown={onKey}
      onBlur={() => maker.finish()}
    />
  );
}
