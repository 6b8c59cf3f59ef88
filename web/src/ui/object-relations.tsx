// The parts of the inspector that are more than one value: parent and tags.
import { Plus, Unlink, X } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { overlaid } from '../api/items';
import type { EditorProps } from '../editor';
import { entryOf, text } from '../text';
import { IconButton, TextBox } from './controls';
import { titleOf, useFound } from './found';
import { Glyph } from './glyphs';
import { fieldName, mixed, Row, sharedValue } from './item-field';

const mostSuggestions = 6;

export function ParentField({ editor }: EditorProps) {
  const { objects } = editor;
  const id = useId();
  const [search, setSearch] = useState('');
  const parent = sharedValue(objects.chosen.value.map((object) => object.parent));
  const named = useFound(editor, typeof parent === 'number' ? { id: parent } : undefined);
  const found = useFound(editor, search ? { search, limit: 50 } : undefined);
  const others = found?.objects.filter((other) => !objects.chosenIds.value.has(other.id));
  const nest = (under: number | null) => {
    setSearch('');
    objects.update({ parent: under });
  };
  const [above] = named?.objects ?? [];
  return (
    <>
      <Row label={fieldName('parent')} for={id}>
        <input
          id={id}
          type="text"
          class={parent === undefined ? '' : 'filled'}
          autocomplete="off"
          spellcheck={false}
          title={text.inspector.findParent}
          placeholder={
            parent === mixed ? text.inspector.mixed : above ? titleOf(above) : text.inspector.search
          }
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        {parent !== undefined && (
          <IconButton icon={Unlink} label={text.inspector.unnest} onClick={() => nest(null)} />
        )}
      </Row>
      {others?.length === 0 && <p class="help">{text.objects.noneFound}</p>}
      {others && (
        <ul class="list">
          {others.slice(0, mostSuggestions).map((other) => (
            <li key={other.id}>
              <button onClick={() => nest(other.id)}>
                <Glyph tool={other.kind} />
                <span>{titleOf(other)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** A number or a flag stays one, if what was typed can be read as such. */
function retyped(typed: string, old: unknown): string | number | boolean {
  if (typeof old === 'number' && typed.trim() && Number.isFinite(Number(typed)))
    return Number(typed);
  if (typeof old === 'boolean' && ['true', 'false'].includes(typed)) return typed === 'true';
  return typed;
}

export function TagsField({ editor: { objects } }: EditorProps) {
  const chosen = objects.chosen.value;
  const [[key, words], setNew] = useState(['', '']);
  const set = (name: string, value: string | null) =>
    objects.update(({ tags = {} }) => {
      const next = overlaid(tags, { [name]: value && retyped(value, entryOf(tags, name)) });
      return { tags: Object.keys(next).length > 0 ? next : null };
    });
  return (
    <div class="field tags" role="group" aria-label={text.inspector.tags}>
      {text.inspector.tags}
      {[...new Set(chosen.flatMap(({ tags = {} }) => Object.keys(tags)))].map((name) => {
        const value = sharedValue(chosen.map(({ tags = {} }) => entryOf(tags, name)));
        return (
          <div key={name} class="row">
            <span title={name}>{name}</span>
            <TextBox
              aria-label={name}
              placeholder={value === mixed ? text.inspector.mixed : undefined}
              value={value === mixed ? '' : String(value)}
              onChange={(typed) => set(name, typed)}
            />
            <IconButton
              icon={X}
              label={text.inspector.removeTag(name)}
              onClick={() => set(name, null)}
            />
          </div>
        );
      })}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          set(key.trim(), words);
          setNew(['', '']);
        }}
      >
        <TextBox
          aria-label={text.inspector.newTagKey}
          placeholder={text.inspector.tagKey}
          value={key}
          live
          onChange={(typed) => setNew([typed, words])}
        />
        <TextBox
          aria-label={text.inspector.newTagValue}
          placeholder={text.inspector.tagValue}
          value={words}
          live
          onChange={(typed) => setNew([key, typed])}
        />
        <button class="icon" aria-label={text.inspector.addTag} disabled={!key.trim()}>
          <Plus />
        </button>
      </form>
    </div>
  );
}
