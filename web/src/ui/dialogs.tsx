// The dialogs that the top bar and an older world open.
import { useEffect, useState } from 'preact/hooks';
import { request, worldAddress } from '../api/client';
import type { EditorProps } from '../editor';
import { finestPixelM } from '../map/map';
import { layer } from '../state/preferences';
import { phrase, text } from '../text';
import { groups } from '../tools/toolbox';
import { distance } from '../units';
import { Choice, TextField } from './controls';
import { Dialog } from './dialog';
import { Slider } from './slider';

type Props = EditorProps & { onClose: () => void };

const mostSidePx = 16000;

function CopyDialog({ editor: { world }, onClose }: Props) {
  const [name, setName] = useState(text.copy.usualName(world.name));
  const run = async (signal: AbortSignal) => {
    await world.outbox.drained();
    await request(`${world.path}/copies`, { method: 'POST', query: { name: name.trim() }, signal });
    location.assign(worldAddress(name.trim()) + location.hash);
  };
  return (
    <Dialog title={text.copy.title} submit={{ label: text.common.save, run }} onClose={onClose}>
      <p>{text.copy.about}</p>
      <TextField label={text.common.name} value={name} required live onChange={setName} />
    </Dialog>
  );
}

function PictureDialog({ editor: { world, map, terrain }, onClose }: Props) {
  const [area, setArea] = useState<'view' | 'world'>('view');
  const [format, setFormat] = useState('png');
  const [wanted, setWanted] = useState<number>();
  const window = area === 'view' ? map.window : world.state.value.window;
  const [widthM, heightM] = [window[2] - window[0], window[3] - window[1]];
  const most = Math.floor(
    Math.min(widthM / finestPixelM, mostSidePx, (mostSidePx * widthM) / heightM),
  );
  const usual = Math.min(most, 3000);
  const width = Math.min(most, wanted ?? usual);
  const run = async (signal: AbortSignal) => {
    const look = Object.entries(terrain.look.value).map((entry) => entry.join('='));
    const query = {
      window: window.join(),
      width,
      format,
      look,
      layer: layer.value === 'atlas' ? undefined : layer.value,
    };
    await world.outbox.drained();
    const picture = await (await request(`${world.path}/picture`, { query, signal })).blob();
    const link = { href: URL.createObjectURL(picture), download: `${world.name}.${format}` };
    Object.assign(document.createElement('a'), link).click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <Dialog
      title={text.picture.title}
      submit={{ label: text.picture.submit, run }}
      onClose={onClose}
    >
      <Choice
        label={text.picture.area}
        value={area}
        options={[
          ['view', text.picture.view],
          ['world', text.picture.world],
        ]}
        onChange={setArea}
      />
      <Choice
        label={text.picture.format}
        value={format}
        options={[
          ['png', 'PNG'],
          ['jpeg', 'JPEG'],
          ['webp', 'WebP'],
        ]}
        onChange={setFormat}
      />
      <Slider
        label={text.picture.width}
        unit={{ label: text.units.pixels, size: 1 }}
        value={width}
        usual={usual}
        min={Math.min(100, most - 1)}
        max={most}
        whole
        onInput={setWanted}
        onChange={setWanted}
      />
      <p class="help">
        {text.picture.size(width, Math.round((width * heightM) / widthM), distance(widthM / width))}
      </p>
    </Dialog>
  );
}

function KeysDialog({ onClose }: Props) {
  const tools = groups.map(({ key, name }) => [key.toUpperCase(), text.groups[name]]);
  return (
    <Dialog title={text.bar.keys} wide onClose={onClose}>
      <div class="key-lists">
        {Object.entries({ [text.keys.tools]: tools, ...text.keys.list }).map(([title, keys]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {keys.map(([key, action]) => (
                <div key={key}>
                  <dt>{action}</dt>
                  <dd>
                    <kbd>{key}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p class="help">{text.keys.cycle}</p>
    </Dialog>
  );
}

/** Names the newest versions on offer, so that declining them does not hide later ones. */
const offerOf = (updates: string[]) => updates.map((line) => /^\D*\d+/.exec(line)?.[0]).join();

function UpdateDialog({ editor: { world }, onClose }: Props) {
  const { updates } = world.state.value;
  return (
    <Dialog
      title={text.update.title}
      submit={{ label: text.update.accept, run: () => world.edit({ op: 'upgrade' }) }}
      aside={{
        label: text.update.never,
        run: () => world.note('declined-update', offerOf(updates)),
      }}
      dismiss={text.update.later}
      onClose={onClose}
    >
      <p>{text.update.about}</p>
      <ul class="bullets">
        {updates.map((line) => (
          <li key={line}>{phrase(line)}</li>
        ))}
      </ul>
    </Dialog>
  );
}

const dialogs = {
  copy: CopyDialog,
  picture: PictureDialog,
  keys: KeysDialog,
  update: UpdateDialog,
};

export function Dialogs({ editor }: EditorProps) {
  const { dialog, world } = editor;
  useEffect(() => {
    const { updates, declined_update } = world.state.peek();
    if (updates.length > 0 && offerOf(updates) !== declined_update) dialog.value = 'update';
  }, [dialog, world]);
  const Shown = dialog.value && dialogs[dialog.value];
  return Shown && <Shown editor={editor} onClose={() => (dialog.value = null)} />;
}
