// Makes a world's nations, towns and roads, or makes them again.
import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import { requestJson } from '../api/client';
import type { Edit, Window } from '../api/types';
import type { Editor, EditorProps } from '../editor';
import { announce, complain } from '../state/notices';
import { text } from '../text';
import { FileButton, IconButton, Section } from '../ui/controls';
import { Pick, Words } from '../ui/item-field';
import { optionsOf } from '../ui/object-tools';

const mostListBytes = 1e6; // the engine's limit

// These outlast the panel, which may be closed meanwhile.
const isBusy = signal(false);
const names = signal('');
/** The culture that is to have the names; without one, all. */
const speaker = signal<unknown>(undefined);

const countOf = (list: string) => list.split('\n').filter((line) => line.trim()).length;

/** One for each culture, oldest first. An empty one leaves its culture as it is. */
function nameLists({ world, catalogue }: Editor): string[] {
  const list = names.value.trim();
  if (!list) return [];
  const cultures = world.items.of('culture');
  const place = cultures.findIndex(({ id }) => id === speaker.value);
  if (place >= 0) return [...Array<string>(place).fill(''), list];
  const key = 'people.cultures';
  const usual = catalogue.settings.find((setting) => setting.key === key)?.default;
  return Array<string>(Number(world.state.value.settings[key] ?? usual)).fill(list);
}

/** They take seconds, and are asked for again if the world changes, or they would undo that. */
async function peopleEdits(editor: Editor, window?: Window): Promise<Edit[]> {
  const { world } = editor;
  const settledRevision = async () => {
    await world.outbox.drained();
    await world.sync();
    return world.revision.value;
  };
  for (;;) {
    const revision = await settledRevision();
    // A world's first people are those that it would have been made with.
    const variation = world.items.of('culture').length > 0 ? crypto.randomUUID() : undefined;
    const edits = await requestJson<Edit[]>(`${world.path}/people`, {
      method: 'POST',
      query: { window: window?.join(), variation },
      body: JSON.stringify(nameLists(editor)),
    });
    if ((await settledRevision()) === revision) return edits;
  }
}

async function populate(editor: Editor, window?: Window): Promise<void> {
  const { world } = editor;
  const edits = await peopleEdits(editor, window);
  if (edits.length === 0) {
    announce(text.people.nothing);
    return;
  }
  const { ids = [] } = await world.editAll(edits);
  names.value = ''; // the cultures have them now
  announce(text.people.made(ids.length));
}

async function load(file: File): Promise<void> {
  if (file.size > mostListBytes) throw new Error(text.people.tooLarge(file.name));
  const bytes = await file.arrayBuffer();
  const list = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (/[\0\ufffd]/.test(list)) throw new Error(text.people.unreadable(file.name));
  if (!list.trim()) throw new Error(text.people.empty(file.name));
  names.value = list;
}

function NameLists({ editor: { world } }: EditorProps) {
  const cultures = world.items.of('culture');
  return (
    <>
      <Words
        label={text.people.names}
        value={names.value}
        onChange={(list) => (names.value = list ?? '')}
      />
      <FileButton
        label={text.people.load}
        accept=".txt,text/plain"
        onFile={(file) => void load(file).catch(complain)}
      />
      {cultures.length > 1 && (
        <div class="settings">
          <Pick
            label={text.people.speaker}
            value={world.items.find('culture', speaker.value)?.id}
            options={optionsOf(cultures, text.people.everyCulture)}
            onChange={(id) => (speaker.value = id)}
          />
        </div>
      )}
      <p class="help">{text.people.namesHelp}</p>
      {cultures.map(
        ({ id, name, names: list }) =>
          list && (
            <div key={id} class="row">
              <span class="grow">{text.people.has(name, countOf(list))}</span>
              <IconButton
                icon={X}
                label={text.people.forget(name)}
                onClick={() => world.items.update([id, { names: null }])}
              />
            </div>
          ),
      )}
    </>
  );
}

export function PopulateSection({ editor }: EditorProps) {
  const start = (window?: Window) => {
    isBusy.value = true;
    populate(editor, window)
      .catch(complain)
      .finally(() => (isBusy.value = false));
  };
  const hasPeople = editor.world.items.of('culture').length > 0;
  return (
    <Section id="populate" title={hasPeople ? text.people.again : text.people.title}>
      <p class="help">{hasPeople ? text.people.aboutAgain : text.people.about}</p>
      <div class="row">
        <button class="grow" disabled={isBusy.value} onClick={() => start()}>
          {text.people.everywhere}
        </button>
        <button class="grow" disabled={isBusy.value} onClick={() => start(editor.map.window)}>
          {text.people.here}
        </button>
      </div>
      {isBusy.value && <p class="help">{text.common.working}</p>}
      <Section id="populate.names" title={text.people.ownNames} startsFolded>
        <NameLists editor={editor} />
      </Section>
    </Section>
  );
}
